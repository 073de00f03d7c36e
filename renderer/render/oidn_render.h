/* A render with film.denoise = oidn. Open Image Denoise needs the whole picture, so the frame is
 * traced into the host's memory, denoised there, and only then developed and handed over. */
#ifndef FLORET_RENDER_OIDN_RENDER_H
#define FLORET_RENDER_OIDN_RENDER_H

#include "floret.h"

/* Whether the scene asks for Open Image Denoise, and the job wants a layer that it changes. */
bool needs_oidn(const floret_scene *scene, const floret_job *job);

/* Does all that floret_render promises for such a job. The job must be a full-size copy from
 * copy_sized, with its `rows_layer` among its layers. */
floret_result *render_with_oidn(floret_renderer *renderer, const floret_scene *scene,
                                const floret_settings *settings, const floret_job *job,
                                floret_error *err);

#endif
