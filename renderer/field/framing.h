/* Aiming the camera at an object of unknown size and place. */
#ifndef FLORET_FIELD_FRAMING_H
#define FLORET_FIELD_FRAMING_H

#include "passes/runner.h"

/* Moves the eye and the target so that the whole object is in view. This waits for the GPU, and
 * needs it idle. */
bool field_frame_scene(pass_runner *runner, floret_scene *scene, floret_error *err);

#endif
