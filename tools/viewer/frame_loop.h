/* The window's loop: take events, move the scene, draw. At rest nothing is drawn, and the GPU is
 * idle. */
#ifndef FLORET_VIEWER_FRAME_LOOP_H
#define FLORET_VIEWER_FRAME_LOOP_H

#include "state.h"

#include <floret.h>

/* Handles the events that are waiting, or waits up to `wait_ms` for one. Returns whether there were
 * any. */
bool take_events(viewer *v, int wait_ms);

/* Runs until the user quits. The window must be open, and the document must have a scene. */
bool run_frames(viewer *v, floret_error *err);

#endif
