/* The reduction and the histogram on their own, for tests and benchmarks. */
#include "render/meter.h"
#include "render/renderer.h"

/* Builds the passes, and begins a batch that puts `bytes` of data in the buffer at `binding`. */
static bool begin(floret_renderer *renderer, const pipeline_desc passes[PASS_COUNT], program *built,
                  uint32_t binding, const void *data, size_t bytes, floret_error *err)
{
    gpu_device *gpu = &renderer->gpu;
    slot *s = &renderer->slots[0];
    gpu_buffer *buffers = renderer->workspace.buffers;
    if (!pool_get_program(&renderer->pipelines, gpu, passes, built, err) ||
        !workspace_reserve(gpu, &renderer->workspace, &(band){0}, err) ||
        !gpu_buffer_reserve(gpu, &buffers[binding], bytes, GPU_MEMORY_DEVICE, err) ||
        !gpu_buffer_reserve(gpu, &s->readback, bytes, GPU_MEMORY_HOST, err) ||
        !gpu_batch_begin(&s->batch, buffers, err))
        return false;
    memcpy(s->readback.mapped, data, bytes);
    gpu_batch_copy(&s->batch, &s->readback, &buffers[binding], (VkBufferCopy){0, 0, bytes});
    record_tally_reset(&s->batch, &renderer->workspace);
    gpu_batch_stamp(&s->batch, PASS_TRACE);
    return true;
}

/* Returns the tally's totals, or NULL. */
static const uint64_t *finish(floret_renderer *renderer, double *gpu_ms, floret_error *err)
{
    gpu_batch *batch = &renderer->slots[0].batch;
    gpu_batch_stamp(batch, PASS_TRACE);
    record_tally_copy(batch, &renderer->workspace, &renderer->tally_readback);
    if (!run_timed(batch, gpu_ms, err) || !gpu_check_validation(&renderer->gpu, err)) return NULL;
    return ((const struct fl_render_counters *)renderer->tally_readback.mapped)->totals;
}

static bool prepare(floret_renderer *renderer, const floret_settings *settings,
                    const floret_sum_desc *desc, floret_sum_desc *ours, plan *p, floret_error *err)
{
    const gpu_adapter *adapter = renderer->gpu.adapter;
    copy_sized(ours, sizeof *ours, desc);
    if (!ours->values || ours->count == 0 || ours->count > FLORET_MAX_SUM_COUNT)
        return REFUSE(err, "a kernel takes from 1 to %d values", FLORET_MAX_SUM_COUNT);
    if (ours->method == FLORET_SUM_SUBGROUPS && !adapter->public.has_ballots)
        return REFUSE(err, "%s has no subgroup arithmetic", adapter->public.name);
    return plan_make(adapter, settings, &renderer->tuned, p, err);
}

bool floret_sum(floret_renderer *renderer, const floret_settings *settings,
                const floret_sum_desc *desc, uint64_t *sum, double *gpu_ms, floret_error *err)
{
    floret_sum_desc d;
    plan p;
    if (!prepare(renderer, settings, desc, &d, &p, err)) return false;
    pipeline_desc passes[PASS_COUNT] = {
        [PASS_REDUCE] = reduce_desc(&p.settings, d.method == FLORET_SUM_SUBGROUPS,
                                    d.method == FLORET_SUM_ATOMICS)};
    program built;
    if (!begin(renderer, passes, &built, FL_BINDING_COUNT_PLANES, d.values,
               d.count * sizeof(uint32_t), err))
        return false;
    record_reduction(&renderer->slots[0].batch, &built.passes[PASS_REDUCE], &p.settings, 1,
                     (struct fl_reduce_constants){(uint32_t)d.count, 0});
    const uint64_t *totals = finish(renderer, gpu_ms, err);
    if (totals) *sum = totals[0];
    return totals != NULL;
}

bool floret_histogram(floret_renderer *renderer, const floret_settings *settings,
                      const floret_sum_desc *desc, uint64_t bins[FLORET_HISTOGRAM_BINS],
                      double *gpu_ms, floret_error *err)
{
    floret_sum_desc d;
    plan p;
    if (!prepare(renderer, settings, desc, &d, &p, err)) return false;
    pipeline_desc passes[PASS_COUNT] = {[PASS_HISTOGRAM] = film_desc("passes/histogram.comp")};
    if (d.method == FLORET_SUM_ATOMICS)
        passes[PASS_HISTOGRAM].constants[FL_ID_ONLY_ATOMICS] = true;
    else
        passes[PASS_REDUCE] = reduce_desc(&p.settings, d.method == FLORET_SUM_SUBGROUPS, false);
    program built;
    if (!begin(renderer, passes, &built, FL_BINDING_LAYERS, d.values, d.count * sizeof(float3),
               err))
        return false;
    record_histogram(&built, &p.settings, &renderer->slots[0].batch, &renderer->workspace,
                     (struct fl_histogram_constants){0, (int32_t)d.count});
    const uint64_t *totals = finish(renderer, gpu_ms, err);
    if (totals) memcpy(bins, totals + FL_COUNTS, sizeof(uint64_t[FL_BINS]));
    return totals != NULL;
}
