/* The part of floret_render that the GPU does band by band. */
#ifndef FLORET_RENDER_RENDER_H
#define FLORET_RENDER_RENDER_H

#include "floret.h"

/* Does the same as floret_render, but never runs Open Image Denoise. The job must be a full-size
 * copy from copy_sized, with its `rows_layer` among its layers. */
floret_result *render_in_bands(floret_renderer *renderer, const floret_scene *scene,
                               const floret_settings *settings, const floret_job *asked,
                               floret_error *err);

#endif
