/* A small timed job that measures what a frame costs. It waits for the GPU, and needs it idle. */
#ifndef FLORET_RENDER_COST_H
#define FLORET_RENDER_COST_H

#include "passes/runner.h"
#include "render/frame.h"

/* Measures the mean time of one of the frame's rays, with a coarse render of its region. */
bool measure_ray_cost(pass_runner *runner, const frame_state *frame, double *ms_per_ray,
                      floret_error *err);

#endif
