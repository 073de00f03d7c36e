/* floret_sum and floret_histogram: the reduction and the histogram on their own, over the caller's
 * data, for tests and benchmarks. */
#include "passes/counters.h"
#include "passes/meter.h"
#include "render/frame.h"
#include "render/renderer.h"

/* Checks the call, and starts a list of passes that has no scene. */
static bool begin_list(const floret_renderer *renderer, const floret_settings *settings,
                       const floret_sum_desc *desc, pass_list *list, floret_error *err)
{
    const gpu_info *gpu = renderer->runner.info;
    if (!desc->values || desc->count == 0 || desc->count > FLORET_MAX_SUM_COUNT)
        return REFUSE(err, "a kernel takes from 1 to %d values", FLORET_MAX_SUM_COUNT);
    if ((unsigned)desc->method > FLORET_SUM_ATOMICS)
        return REFUSE(err, "unknown method %d of summing", (int)desc->method);
    if (desc->method == FLORET_SUM_SUBGROUPS && !gpu->device.has_ballots)
        return REFUSE(err, "%s has no subgroup arithmetic", gpu->device.name);
    *list = (pass_list){.gpu = gpu};
    return config_from_settings(gpu, settings, &renderer->tuned, &list->config, err);
}

/* Builds the passes, fills `input` with the values, and begins the commands that are timed. The
 * values are written in the same submission, as they are in a frame, where tracing has just made
 * them. gpu_upload_buffer would write them in a submission of its own, after which an H100 takes
 * twice as long over the same kernel. */
static bool begin_kernel(pass_runner *runner, pass_list *list, resource input, const void *values,
                         floret_error *err)
{
    if (!pass_runner_prepare(runner, list, NULL, err)) return false;
    if (!pass_runner_reserve_readback(runner, sizeof(struct fl_render_counters), err)) return false;
    if (!pass_runner_stage(runner, values, input.bytes, err)) return false;
    if (!gpu_commands_begin(runner->commands, err)) return false;
    gpu_buffer *buffer = workspace_buffer(&runner->workspace, input);
    gpu_copy_buffer(runner->commands,
                    (gpu_copy){.from = runner->staging, .to = buffer, .bytes = input.bytes});
    record_counters_clear(runner->commands, &runner->workspace);
    gpu_timestamp(runner->commands, TIMER_OTHER);
    return true;
}

/* Returns the counters' totals, or NULL. */
static const uint64_t *finish_kernel(pass_runner *runner, double *gpu_ms, floret_error *err)
{
    gpu_timestamp(runner->commands, TIMER_OTHER);
    record_counters_copy(runner->commands, &runner->workspace, runner->readback);
    if (!gpu_commands_run(runner->commands, gpu_ms, err)) return NULL;
    if (!gpu_check_validation(runner->gpu, err)) return NULL;
    const struct fl_render_counters *counters = gpu_buffer_mapped(runner->readback);
    return counters->totals;
}

bool floret_sum(floret_renderer *renderer, const floret_settings *settings,
                const floret_sum_desc *asked, uint64_t *sum, double *gpu_ms, floret_error *err)
{
    pass_runner *runner = &renderer->runner;
    floret_sum_desc desc;
    copy_sized(&desc, sizeof desc, asked);
    pass_list list;
    if (!begin_list(renderer, settings, &desc, &list, err)) return false;
    resource input = count_planes_resource(desc.count);
    const pass *reduce = add_reduce_pass(&list, "sum", desc.method, input);
    if (!begin_kernel(runner, &list, input, desc.values, err)) return false;
    record_reduce(runner->commands, workspace_call(&runner->workspace, reduce), reduce, 1,
                  (struct fl_reduce_constants){.plane_length = (uint32_t)desc.count});
    const uint64_t *totals = finish_kernel(runner, gpu_ms, err);
    if (totals) *sum = totals[0];
    return totals != NULL;
}

bool floret_histogram(floret_renderer *renderer, const floret_settings *settings,
                      const floret_sum_desc *asked, uint64_t bins[FLORET_HISTOGRAM_BINS],
                      double *gpu_ms, floret_error *err)
{
    pass_runner *runner = &renderer->runner;
    floret_sum_desc desc;
    copy_sized(&desc, sizeof desc, asked);
    pass_list list;
    if (!begin_list(renderer, settings, &desc, &list, err)) return false;
    resource input = {
        .name = "pixels", .kind = GPU_BUFFER_STORAGE, .bytes = desc.count * sizeof(float3)};
    add_histogram_passes(&list, desc.method, input);
    if (!begin_kernel(runner, &list, input, desc.values, err)) return false;
    record_histogram(runner->commands, &runner->workspace, &list,
                     (struct fl_histogram_constants){.pixel_count = (int32_t)desc.count});
    const uint64_t *totals = finish_kernel(runner, gpu_ms, err);
    if (totals) memcpy(bins, totals + FL_COUNTS, sizeof(uint64_t[FL_BINS]));
    return totals != NULL;
}
