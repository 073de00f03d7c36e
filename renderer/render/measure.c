/* Small timed jobs: what a frame will cost, how bright it is, and how fast its estimator can go. */
#include "platform/os.h"
#include "render/meter.h"
#include "render/renderer.h"
#include "render/sweep.h"

#include <math.h>

bool run_timed(gpu_batch *batch, double *ms, floret_error *err)
{
    gpu_times times;
    if (!gpu_batch_submit(batch, err) || !gpu_batch_wait(batch, &times, err)) return false;
    *ms = isnan(times.total_ms) ? os_now_ms() - batch->submitted_at_ms : times.total_ms;
    *ms = fmax(*ms, 1e-6);
    return true;
}

/* Times one sample of the tracer's region with pixels `step` times as wide. */
static bool time_coarse_frame(floret_renderer *renderer, const tracer *t, uint32_t step,
                              double *rays, double *ms, floret_error *err)
{
    floret_rect region = t->plan.settings.region;
    floret_rect tile = {0, 0, divide_up(region.width, step), divide_up(region.height, step)};
    work w = {.band = tile, .held = tile, .tile = tile, .samples = 1};
    tracer probe = *t;
    uniforms_coarsen(&probe.frame, region, step);
    probe.plan.first_look = 0;
    probe.plan.settings.profile = FLORET_PROFILE_COARSE;
    probe.skip_stores = true;
    probe.moving = NULL;
    *rays = work_rays(&w);
    gpu_batch *batch = &renderer->slots[0].batch;
    return gpu_batch_begin(batch, renderer->workspace.buffers, err) &&
           tracer_record(&probe, batch, &renderer->workspace, &w, err) && run_timed(batch, ms, err);
}

/* The width in pixels of a coarse pixel, for at most about `rays` rays that fit in one tile. */
static uint32_t coarse_step(const tracer *t, double rays)
{
    floret_rect region = t->plan.settings.region;
    double step = fmax(4, sqrt((double)region.width * region.height / rays));
    step = fmax(step, fmax(region.width, region.height) / rays);
    step = fmax(step, (double)region.width / t->band.max_tile.width);
    step = fmax(step, (double)region.height / t->band.max_tile.height);
    return (uint32_t)ceil(step);
}

bool probe_cost(floret_renderer *renderer, const tracer *t, double *ms_a_ray, floret_error *err)
{
    /* Nothing is known yet of this scene on this device, so the first probe is tiny. A GPU is idle
     * for most of that, and the cost comes out too high; so the probe grows while it stays short,
     * until it fills a large GPU once. */
    bool is_software = gpu_is_software(&renderer->gpu);
    uint32_t step = coarse_step(t, is_software ? 256 : 1024);
    uint32_t finest_step = coarse_step(t, is_software ? 1024 : 1 << 18);
    double rays, ms;
    if (t->program.is_fresh && !time_coarse_frame(renderer, t, step, &rays, &ms, err)) return false;
    for (;;) {
        if (!time_coarse_frame(renderer, t, step, &rays, &ms, err)) return false;
        double growth = submission_growth(ms, SUBMISSION_MS, 256);
        uint32_t next_step = MAX(coarse_step(t, rays * growth), finest_step);
        if (growth < 2 || next_step >= step) break;
        step = next_step;
    }
    *ms_a_ray = ms / rays;
    return true;
}

bool measure_ceiling(floret_renderer *renderer, const tracer *t, uint32_t points, double *rate,
                     floret_error *err)
{
    /* A GPU that has been idle takes about this long to reach its full clock. */
    const double least_total_ms = 200, least_run_ms = 10;
    uint32_t groups = 32, max_groups = gpu_is_software(&renderer->gpu) ? 1024 : 32768;
    struct fl_ceiling_constants push = {.point_count = MIN(points, FL_MAX_POINTS), .repeats = 1};
    gpu_batch *batch = &renderer->slots[0].batch;
    *rate = 0;
    double started = NAN;
    for (int run = 0; !(os_now_ms() - started >= least_total_ms); run++) {
        if (!gpu_batch_begin(batch, renderer->workspace.buffers, err)) return false;
        gpu_batch_stamp(batch, PASS_CEILING);
        gpu_batch_run(batch, &t->program.passes[PASS_CEILING], &push, sizeof push,
                      (VkExtent3D){groups, 1, 1});
        gpu_batch_stamp(batch, PASS_CEILING);
        double ms;
        if (!run_timed(batch, &ms, err)) return false;
        if (run == 0) continue; /* it may have included compiling */
        /* A group takes one point, so a run of few groups is no fair sample, and does not count. */
        if (groups < max_groups && ms < SUBMISSION_MS) {
            groups *= 2;
            continue;
        }
        if (isnan(started)) started = os_now_ms();
        *rate = fmax(*rate, (double)groups * CEILING_THREADS * push.repeats / ms * 1e3);
        if (ms < least_run_ms && push.repeats < 1024) push.repeats *= 2;
    }
    return true;
}

/* `ms_per_ray` is measured if it is zero, and serves the further readings. */
static bool take_reading(floret_renderer *renderer, const tracer *t, const floret_scene *scene,
                         struct fl_meter_constants reading, double *ms_per_ray, floret_error *err)
{
    gpu_batch *batch = &renderer->slots[0].batch;
    workspace *space = &renderer->workspace;
    tracer proxy;
    meter_aim(&proxy, t, &renderer->gpu, scene);
    if (!workspace_reserve(&renderer->gpu, space, &proxy.band, err)) return false;
    if (*ms_per_ray == 0 && !probe_cost(renderer, &proxy, ms_per_ray, err)) return false;
    sweep progress = {.samples = proxy.total_samples};
    while (!sweep_is_done(&progress, &proxy)) {
        if (!gpu_batch_begin(batch, space->buffers, err)) return false;
        if (!sweep_record(&progress, &proxy, batch, space, SUBMISSION_MS / *ms_per_ray, NULL, err))
            return false;
        if (sweep_is_done(&progress, &proxy)) meter_record(&proxy, batch, space, reading);
        if (!gpu_batch_submit(batch, err) || !gpu_batch_wait(batch, NULL, err)) return false;
    }
    return true;
}

/* In a film, the readings are taken at fixed moments, and each fades in and out as time passes it.
 * So the exposure glides, and a frame needs no other frame. */
bool measure_exposure(floret_renderer *renderer, const tracer *t, const floret_scene *scene,
                      floret_error *err)
{
    enum { READINGS = 6 };
    const double seconds_apart = 0.25;
    double ms_per_ray = 0;
    if (!scene_moves(scene))
        return take_reading(renderer, t, scene, (struct fl_meter_constants){0, 1, 1}, &ms_per_ray,
                            err);
    floret_scene *moved = floret_scene_copy(scene, err);
    double now = scene_number(scene, KEY_TIME) / seconds_apart,
           first = floor(now) + 1 - READINGS / 2.0;
    bool ok = moved != NULL;
    for (int i = 0; ok && i < READINGS; i++) {
        double weight = (1 + cos(2 * PI * (first + i - now) / READINGS)) / READINGS;
        animation_seek(moved, (first + i) * seconds_apart);
        ok = take_reading(renderer, t, moved,
                          (struct fl_meter_constants){i > 0 ? 1 : 0, (float)weight, 1}, &ms_per_ray,
                          err);
    }
    floret_scene_destroy(&moved);
    return ok;
}
