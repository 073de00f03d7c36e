/* Small pictures of a scene's variations, and whether one is worth showing. */
#ifndef FLORET_CLI_PREVIEW_H
#define FLORET_CLI_PREVIEW_H

#include <floret.h>

/* Renders a picture with few samples. The caller destroys the result. */
floret_result *render_preview(floret_renderer *renderer, const floret_scene *scene,
                              floret_extent size, floret_error *err);

/* Renders the tiny image that the next function judges by, in the shape of `size`. */
floret_result *render_tiny(floret_renderer *renderer, const floret_scene *scene, floret_extent size,
                           floret_error *err);

/* False if a varied shape is all but gone, has swallowed the camera or the view, has lost its
 * detail, or looks just like the original. */
bool is_worth_showing(const floret_result *varied, const floret_result *original);

#endif
