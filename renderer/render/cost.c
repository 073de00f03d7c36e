#include "render/cost.h"

#include "passes/uniforms.h"

#include <math.h>

/* Sets up one sample of a frame's region with pixels `step` times as wide, which stores nothing.
 * Its rays cost what the frame's do. Returns the job that traces all of it. */
static tile_job set_up_cost_probe(frame_state *probe, const frame_state *frame, uint32_t step)
{
    floret_rect region = frame_config(frame)->settings.region;
    *probe = *frame;
    uniforms_coarsen(&probe->uniforms, region, step);
    probe->list.config.settings.profile = FLORET_PROFILE_COARSE;
    probe->skips_stores = true;
    probe->moving = NULL;
    floret_rect all = {.width = divide_up(region.width, step),
                       .height = divide_up(region.height, step)};
    return (tile_job){.band = all, .band_with_apron = all, .tile = all, .samples = 1};
}

static bool time_coarse_frame(pass_runner *runner, const frame_state *frame, uint32_t step,
                              double *rays, double *ms, floret_error *err)
{
    frame_state probe;
    tile_job job = set_up_cost_probe(&probe, frame, step);
    *rays = job_rays(&job);
    if (!gpu_commands_begin(runner->commands, err)) return false;
    frame_record(&probe, runner->commands, &runner->workspace, &job);
    return gpu_commands_run(runner->commands, ms, err);
}

/* Returns how many times wider a probe's pixels must be, for it to have at most about `rays` rays
 * and to fit in one tile. */
static uint32_t coarse_step(const frame_state *frame, double rays)
{
    const double min_step = 4; /* so that the probe is a small part of any frame */
    floret_rect region = frame_config(frame)->settings.region;
    double step = fmax(min_step, sqrt((double)region.width * region.height / rays));
    step = fmax(step, fmax(region.width, region.height) / rays);
    step = fmax(step, (double)region.width / frame->band.max_tile.width);
    step = fmax(step, (double)region.height / frame->band.max_tile.height);
    return (uint32_t)ceil(step);
}

bool measure_ray_cost(pass_runner *runner, const frame_state *frame, double *ms_per_ray,
                      floret_error *err)
{
    /* Nothing is known yet of this scene on this device, so the first probe is tiny. A GPU is idle
     * for most of that, and the cost comes out too high; so the probe grows while it stays short,
     * until it fills a large GPU once. */
    bool is_software = runner->info->is_software;
    /* This many rays are safe whatever the formula costs. */
    double first_rays = is_software ? 256 : MAX(runner->info->lanes, 1024);
    double last_rays = is_software ? 1024 : 1 << 18; /* enough to keep every core busy */
    uint32_t step = coarse_step(frame, first_rays), finest_step = coarse_step(frame, last_rays);
    double rays, ms;
    /* A pipeline's first run may include compiling, so its time is thrown away. */
    if (!frame_has_run(frame) && !time_coarse_frame(runner, frame, step, &rays, &ms, err))
        return false;
    for (;;) {
        if (!time_coarse_frame(runner, frame, step, &rays, &ms, err)) return false;
        double affordable = fmin(submission_rays(runner->info, ms / rays), 2 * last_rays);
        uint32_t next_step = MAX(coarse_step(frame, affordable), finest_step);
        if (affordable < 2 * rays || next_step >= step) break;
        step = next_step;
    }
    *ms_per_ray = ms / rays;
    return true;
}
