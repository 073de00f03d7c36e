/* Small timed jobs: what a frame will cost, how bright it is, and how fast its estimator can go. */
#include "base/os.h"
#include "trace/meter.h"
#include "trace/renderer.h"

#include <math.h>

bool run_timed(gpu_batch *batch, double *ms, floret_error *err)
{
    gpu_times times;
    if (!gpu_batch_submit(batch, err) || !gpu_batch_wait(batch, &times, err)) return false;
    *ms = isnan(times.total_ms) ? os_now_ms() - batch->submitted_at_ms : times.total_ms;
    *ms = fmax(*ms, 1e-6);
    return true;
}

bool probe_cost(floret_renderer *renderer, const tracer *t, double *ms_a_ray, floret_error *err)
{
    /* Enough rays to fill a large GPU once, and few enough to be quick on any scene. */
    double most_rays = gpu_is_software(&renderer->gpu) ? 1 << 10 : 1 << 18;
    floret_rect region = t->plan.settings.region;
    double factor = fmax(4, sqrt((double)region.width * region.height / most_rays));
    factor = fmax(factor, (double)region.width / t->band.max_tile.width);
    factor = fmax(factor, (double)region.height / t->band.max_tile.height);
    uint32_t step = (uint32_t)ceil(factor);
    floret_rect tile = {0, 0, divide_up(region.width, step), divide_up(region.height, step)};
    work w = {.band = tile, .held = tile, .tile = tile, .samples = 1};

    tracer probe = *t;
    frame_coarsen(&probe.frame, region, step);
    probe.plan.first_look = 0;
    probe.skip_stores = true;
    probe.moving = NULL;
    gpu_batch *batch = &renderer->slots[0].batch;
    double ms = 0;
    for (int runs = t->program.is_fresh ? 2 : 1; runs > 0; runs--) {
        if (!gpu_batch_begin(batch, renderer->workspace.buffers, err) ||
            !tracer_record(&probe, batch, &renderer->workspace, &w, err) ||
            !run_timed(batch, &ms, err))
            return false;
    }
    *ms_a_ray = ms / work_rays(&w);
    return true;
}

bool measure_ceiling(floret_renderer *renderer, const tracer *t, uint32_t points, double *rate,
                     floret_error *err)
{
    /* A GPU that has been idle takes about this long to reach its full clock. */
    const double least_total_ms = 200, least_run_ms = 10;
    uint32_t groups = gpu_is_software(&renderer->gpu) ? 1024 : 32768;
    struct fl_ceiling_data push = {.points = MIN(points, FL_MAX_POINTS), .repeats = 1};
    gpu_batch *batch = &renderer->slots[0].batch;
    *rate = 0;
    for (double started = os_now_ms(), ms; os_now_ms() - started < least_total_ms;) {
        if (!gpu_batch_begin(batch, renderer->workspace.buffers, err)) return false;
        gpu_batch_stamp(batch, PASS_CEILING);
        gpu_batch_run(batch, &t->program.passes[PASS_CEILING], &push, sizeof push,
                      (VkExtent3D){groups, 1, 1});
        gpu_batch_stamp(batch, PASS_CEILING);
        if (!run_timed(batch, &ms, err)) return false;
        if (*rate == 0) started = os_now_ms(); /* the first run may include compiling */
        *rate = fmax(*rate, (double)groups * CEILING_THREADS * push.repeats / ms * 1e3);
        if (ms < least_run_ms && push.repeats < 1024) push.repeats *= 2;
    }
    return true;
}

static bool take_reading(floret_renderer *renderer, const tracer *t, const floret_scene *scene,
                         struct fl_meter_data reading, floret_error *err)
{
    gpu_batch *batch = &renderer->slots[0].batch;
    tracer proxy;
    meter_aim(&proxy, t, &renderer->gpu, scene);
    return workspace_reserve(&renderer->gpu, &renderer->workspace, &proxy.band, err) &&
           gpu_batch_begin(batch, renderer->workspace.buffers, err) &&
           meter_record(&proxy, batch, &renderer->workspace, reading, err) &&
           gpu_batch_submit(batch, err) && gpu_batch_wait(batch, NULL, err);
}

/* In a film, the readings are taken at fixed moments, and each fades in and out as time passes it.
 * So the exposure glides, and a frame needs no other frame. */
bool measure_exposure(floret_renderer *renderer, const tracer *t, const floret_scene *scene,
                      floret_error *err)
{
    enum { READINGS = 6 };
    const double seconds_apart = 0.25;
    if (!scene_moves(scene))
        return take_reading(renderer, t, scene, (struct fl_meter_data){0, 1, 1}, err);
    floret_scene *moved = floret_scene_copy(scene, err);
    double now = scene_number(scene, KEY_TIME) / seconds_apart,
           first = floor(now) + 1 - READINGS / 2.0;
    bool ok = moved != NULL;
    for (int i = 0; ok && i < READINGS; i++) {
        double weight = (1 + cos(2 * PI * (first + i - now) / READINGS)) / READINGS;
        animation_seek(moved, (first + i) * seconds_apart);
        ok = take_reading(renderer, t, moved,
                          (struct fl_meter_data){i > 0 ? 1 : 0, (float)weight, 1}, err);
    }
    floret_scene_destroy(&moved);
    return ok;
}
