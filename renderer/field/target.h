/* Finding a scene's scale, for camera.find_target. */
#ifndef FLORET_FIELD_TARGET_H
#define FLORET_FIELD_TARGET_H

#include "field/probe.h"

/* Marches a grid of the view's rays, and moves the target along the line of sight to their median
 * depth. The focus and the fog stay as they are in the scene's units, and keyframes follow. `view`
 * shows `scene`. This waits for the GPU, and needs it idle. */
bool field_find_target(pass_runner *runner, const field_view *view, floret_scene *scene,
                       floret_error *err);

/* Stores the median depth of those rays, or zero if none hits, and the share of them that hit. */
bool field_median_depth(pass_runner *runner, const field_view *view, double *median,
                        double *hit_share, floret_error *err);

/* Appends the pass that both functions run, for a caller that compiles ahead. */
void add_depths_pass(pass_list *list);

#endif
