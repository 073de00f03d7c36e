/* --cameras: the camera of each frame, as JSON. */
#ifndef FLORET_CLI_CAMERAS_H
#define FLORET_CLI_CAMERAS_H

#include <floret.h>
#include <stdio.h>

/* Writes the cameras from `first_frame` to `last_frame`, both included. The scene is not
 * changed. */
bool write_cameras(const floret_scene *scene, long first_frame, long last_frame, FILE *stream,
                   floret_error *err);

#endif
