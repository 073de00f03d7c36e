#include "passes/persistent.h"

/* Vulkan does not say how many workgroups a GPU runs at once. An H100 runs 660 of these. Any that
 * start late find the queue empty, and end at once. */
enum { MAX_WORKGROUPS = 1024 };

static size_t pool_bytes(const switch_set *switches)
{
    const int *has = switches->values;
    int lights = FL_POOL_LIGHTS(has[SWITCH_HAS_ENVIRONMENT], has[SWITCH_HAS_FIRST_LAMP],
                                has[SWITCH_HAS_SECOND_LAMP], has[SWITCH_HAS_LISTED_LIGHTS]);
    return (size_t)FL_POOL_ROWS(lights, has[SWITCH_SUMS_EMISSION]) * FL_POOL_SLOTS * sizeof(int4);
}

void make_threads_persistent(const pass_list *list, pass *trace)
{
    trace->constants[FL_ID_THREADS_X] = FL_POOL_THREADS;
    trace->constants[FL_ID_THREADS_Y] = 1;
    /* Taking several samples in one dispatch would exceed lavapipe's limit on a shader's loop
     * iterations. */
    trace->max_log2_samples = list->gpu->is_lavapipe ? 0 : FL_MAX_LOG2_SAMPLES;
    trace->switches.values[SWITCH_POOLS_SAMPLES] = true;
    resource pool = {.name = "pool",
                     .kind = GPU_BUFFER_STORAGE,
                     .bytes = MAX_WORKGROUPS * pool_bytes(&trace->switches)};
    pass_bind(trace, (pass_binding){"POOL", GPU_UPDATES, pool});
}

void record_persistent_threads(const pass_context *context, const struct fl_tile_constants *push)
{
    gpu_clear_buffer(context->commands, pass_buffer(context, "COUNTERS"),
                     offsetof(struct fl_render_counters, queue_head), sizeof(uint32_t));
    /* More slots than the queue has pixels would be of no use. On a GPU a slot takes pixels until
     * the queue is empty, so one dispatch is enough. On lavapipe a slot takes only one pixel, so
     * the dispatches go on until every pixel has had a slot. */
    floret_extent layout = context->config->settings.layout;
    uint32_t groups = (uint32_t)(push->group_count[0] * push->group_count[1]);
    uint32_t left = divide_up(groups * layout.width * layout.height, FL_POOL_SLOTS);
    do {
        uint32_t workgroups = MIN(left, MAX_WORKGROUPS);
        pass_dispatch(context, push, sizeof *push, (floret_extent){workgroups, 1}, 1);
        left -= workgroups;
    } while (left > 0 && context->pass->switches.values[SWITCH_LAVAPIPE]);
}
