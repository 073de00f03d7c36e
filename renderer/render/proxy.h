/* A proxy is a small image of the whole frame. It gives what is wider than any apron: the exposure,
 * and the wide part of bloom. */
#ifndef FLORET_RENDER_PROXY_H
#define FLORET_RENDER_PROXY_H

#include "passes/runner.h"
#include "render/frame.h"

/* Sets up the small image of the whole frame that the exposure meter reads, so that every tile,
 * region and size of a picture gets the same exposure. It needs no pipeline that `config` does
 * not. */
void set_up_exposure_proxy(frame_state *proxy, const gpu_info *gpu, const render_config *config,
                           const floret_scene *scene);

/* Traces a frame that the GPU holds whole. *ms_per_ray is measured if it is zero, and may then
 * serve further proxies. This function and the next wait for the GPU, and need it idle. */
bool render_proxy(pass_runner *runner, frame_state *proxy, double *ms_per_ray, floret_error *err);

/* Leaves the wide part of the frame's bloom in the workspace, if it has one. */
bool render_wide_bloom(pass_runner *runner, const frame_state *frame, floret_error *err);

#endif
