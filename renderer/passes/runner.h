/* What it takes to run passes and wait for them: a device, its pipelines and buffers, and a command
 * buffer. */
#ifndef FLORET_PASSES_RUNNER_H
#define FLORET_PASSES_RUNNER_H

#include "passes/pipelines.h"
#include "passes/workspace.h"

#include <math.h>

/* It must not move once created. */
typedef struct pass_runner {
    gpu_device *gpu;
    const gpu_info *info;
    warning_sink warnings;
    pipeline_pool pipelines;
    workspace workspace;
    /* These serve small jobs, each of which waits until it is done, so they are idle between
     * calls. */
    gpu_commands *commands;
    gpu_buffer *staging, *readback;
} pass_runner;

/* `runner` starts zeroed. If this fails, pass_runner_destroy releases what was made. */
bool pass_runner_create(pass_runner *runner, const gpu_device_desc *desc, floret_error *err);
void pass_runner_destroy(pass_runner *runner);

/* Gives the list its pipelines and buffers. Nothing may be in flight. `band` is as for
 * workspace_reserve. */
bool pass_runner_prepare(pass_runner *runner, pass_list *list, const band_layout *band,
                         floret_error *err);

/* Makes runner->staging at least this large. */
bool pass_runner_reserve_staging(pass_runner *runner, size_t bytes, floret_error *err);

/* Copies `data` into runner->staging, for a job to copy on from there. */
bool pass_runner_stage(pass_runner *runner, const void *data, size_t bytes, floret_error *err);

/* Makes runner->readback at least this large. */
bool pass_runner_reserve_readback(pass_runner *runner, size_t bytes, floret_error *err);

/* A submission aims at this many milliseconds: well under any driver's watchdog, with room for a
 * tile that costs several times the frame's mean. */
#define SUBMISSION_MS 40.0

/* Returns how many rays the next submission should have, at this cost per ray. A submission lasts
 * as long as its slowest ray, which in a deep view of a hybrid may be longer than SUBMISSION_MS.
 * Fewer rays would then only leave the GPU idle, so a submission may take ten times as long in
 * order to fill it. */
static inline double submission_rays(const gpu_info *gpu, double ms_per_ray)
{
    const double rays_per_lane = 128, max_ms = 10 * SUBMISSION_MS;
    double to_fill = fmin(rays_per_lane * gpu->lanes, max_ms / ms_per_ray);
    return fmax(SUBMISSION_MS / ms_per_ray, fmax(to_fill, gpu->lanes));
}

/* Returns the factor by which the next submission may be larger than one that took `ms`. The factor
 * keeps it within `target_ms`, and is at most `max_growth`. This assumes that time grows at most in
 * proportion to the work. */
static inline double submission_growth(double ms, double target_ms, double max_growth)
{
    return ms * max_growth < target_ms ? max_growth : target_ms / ms;
}

#endif
