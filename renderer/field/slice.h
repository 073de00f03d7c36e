/* A picture of the field in a plane: its contours, and the length of its gradient. */
#ifndef FLORET_FIELD_SLICE_H
#define FLORET_FIELD_SLICE_H

#include "passes/runner.h"

/* Does the work of floret_slice_region, for a scene that has a field. This waits for the GPU, and
 * needs it idle. */
floret_image *field_slice(pass_runner *runner, const floret_scene *scene, floret_extent size,
                          floret_rect region, floret_error *err);

#endif
