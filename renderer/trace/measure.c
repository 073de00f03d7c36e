/* Small timed jobs: what a frame will cost, how fast its estimator can go, and the reductions. */
#include "base/os.h"
#include "trace/renderer.h"

#include <math.h>

/* Submits the batch and waits. Without timestamps, the time is the host's. */
static bool run_timed(gpu_batch *batch, double *ms, floret_error *err)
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
    work w = {.band = tile, .tile = tile, .samples = 1};

    tracer probe = *t;
    frame_coarsen(&probe.frame, region, step);
    probe.skip_stores = true;
    gpu_batch *batch = &renderer->slots[0].batch;
    double ms = 0;
    for (int runs = t->program.is_fresh ? 2 : 1; runs > 0; runs--) {
        if (!gpu_batch_begin(batch, renderer->buffers, err) ||
            !tracer_record(&probe, batch, renderer->buffers, &w, err) ||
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
        if (!gpu_batch_begin(batch, renderer->buffers, err)) return false;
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

static bool upload_values(floret_renderer *renderer, const floret_sum_desc *desc, floret_error *err)
{
    gpu_device *gpu = &renderer->gpu;
    slot *s = &renderer->slots[0];
    size_t bytes = desc->count * sizeof *desc->values;
    for (size_t i = 0; i < GPU_BINDINGS; i++) {
        size_t least = i == FL_BINDING_COUNTS ? bytes : sizeof(struct fl_frame_data);
        if (!gpu_buffer_reserve(gpu, &renderer->buffers[i], least, GPU_MEMORY_DEVICE, err))
            return false;
    }
    if (!gpu_buffer_reserve(gpu, &s->readback, bytes, GPU_MEMORY_HOST, err) ||
        !gpu_batch_begin(&s->batch, renderer->buffers, err))
        return false;
    memcpy(s->readback.mapped, desc->values, bytes);
    gpu_batch_copy(&s->batch, &s->readback, &renderer->buffers[FL_BINDING_COUNTS],
                   (VkBufferCopy){0, 0, bytes});
    return true;
}

bool floret_sum(floret_renderer *renderer, const floret_settings *settings,
                const floret_sum_desc *desc, uint64_t *sum, double *gpu_ms, floret_error *err)
{
    floret_sum_desc ours;
    copy_sized(&ours, sizeof ours, desc);
    const gpu_adapter *adapter = renderer->gpu.adapter;
    if (!ours.values || ours.count == 0 || ours.count > FLORET_MAX_SUM_COUNT)
        return REFUSE(err, "a sum takes from 1 to %d values", FLORET_MAX_SUM_COUNT);
    bool with_subgroups = ours.method == FLORET_SUM_SUBGROUPS;
    if (with_subgroups && !adapter->public.has_ballots)
        return REFUSE(err, "%s has no subgroup arithmetic", adapter->public.name);
    plan p;
    if (!plan_make(adapter, settings, &renderer->tuned, &p, err)) return false;
    pipeline_desc passes[PASS_COUNT] = {
        [PASS_REDUCE] =
            reduce_desc(&p.settings, with_subgroups, ours.method == FLORET_SUM_ATOMICS)};
    program reduce;
    if (!pool_get_program(&renderer->pipelines, &renderer->gpu, passes, &reduce, err) ||
        !upload_values(renderer, &ours, err))
        return false;

    gpu_batch *batch = &renderer->slots[0].batch;
    const gpu_buffer *tally = &renderer->buffers[FL_BINDING_TALLY];
    gpu_batch_clear(batch, tally);
    gpu_batch_stamp(batch, PASS_REDUCE);
    record_reduction(batch, &reduce.passes[PASS_REDUCE], &p.settings, 1, (uint32_t)ours.count);
    gpu_batch_stamp(batch, PASS_REDUCE);
    gpu_batch_copy(batch, tally, &renderer->tally_readback,
                   (VkBufferCopy){0, 0, sizeof(struct fl_tally_data)});
    if (!run_timed(batch, gpu_ms, err)) return false;
    *sum = ((const struct fl_tally_data *)renderer->tally_readback.mapped)->counts[0];
    return gpu_check_validation(&renderer->gpu, err);
}
