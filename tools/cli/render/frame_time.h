/* From a frame's number to the scene's time. */
#ifndef FLORET_CLI_FRAME_TIME_H
#define FLORET_CLI_FRAME_TIME_H

#include <floret.h>

/* Frames are numbered from zero. */
enum { MAX_FRAME = 99999999 };

/* Sets the scene's time to the frame's, and checks the scene. An error names the frame. */
bool seek_frame(floret_scene *scene, long frame, floret_error *err);

#endif
