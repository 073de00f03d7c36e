/* Small pictures of a scene's variations, and whether one is worth showing. */
#ifndef FLORET_CLI_PREVIEW_H
#define FLORET_CLI_PREVIEW_H

#include <floret.h>

/* Renders a picture with few samples. The caller destroys the result. */
floret_result *render_preview(floret_renderer *renderer, const floret_scene *scene,
                              floret_extent size, floret_error *err);

/* Renders the tiny image that is_worth_showing takes, with the aspect ratio of `size`. */
floret_result *render_tiny(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err);

/* Returns false if a varied shape is nearly gone, encloses the camera, fills the view, has lost its
 * detail, or looks just like the original. */
bool is_worth_showing(const floret_result *varied, const floret_result *original);

#endif
