#include "passes/counters.h"

#include "passes/resources.h"

resource counters_resource(void)
{
    return (resource){
        .name = "counters", .kind = GPU_BUFFER_STORAGE, .bytes = sizeof(struct fl_render_counters)};
}

resource count_planes_resource(size_t counts)
{
    return (resource){
        .name = "count planes", .kind = GPU_BUFFER_STORAGE, .bytes = counts * sizeof(uint32_t)};
}

resource tile_count_planes_resource(void)
{
    resource planes = count_planes_resource(0);
    planes.bytes_per_tile_pixel = sizeof(uint32_t[FL_COUNTS]);
    return planes;
}

void record_counters_clear(gpu_commands *commands, workspace *space)
{
    gpu_clear_buffer(commands, workspace_buffer(space, counters_resource()), 0,
                     sizeof(struct fl_render_counters));
}

void record_counters_reset(gpu_commands *commands, workspace *space)
{
    gpu_clear_buffer(commands, workspace_buffer(space, counters_resource()), 0,
                     offsetof(struct fl_render_counters, totals[FL_COUNTS]));
}

void record_count_planes_clear(const pass_context *context)
{
    if (context->config->is_counting)
        gpu_clear_buffer(context->commands, pass_buffer(context, "COUNT_PLANES"), 0,
                         sizeof(uint32_t[FL_COUNTS]) * context->tile.width * context->tile.height);
}

void record_counters_copy(gpu_commands *commands, workspace *space, gpu_buffer *readback)
{
    gpu_copy_buffer(commands, (gpu_copy){.from = workspace_buffer(space, counters_resource()),
                                         .to = readback,
                                         .bytes = sizeof(struct fl_render_counters)});
}

void pass_enable_counting(const pass_list *list, pass *p)
{
    const render_config *config = &list->config;
    /* Rare events, such as a sample that is not finite, are counted in every frame. */
    pass_bind(p, (pass_binding){"COUNTERS", GPU_UPDATES, counters_resource()});
    if (!config->is_counting) return;
    p->switches.values[SWITCH_COUNTING] = true;
    p->switches.values[SWITCH_BALLOTS] = config->has_ballots;
    size_t branches = config->counts_branches ? list->formula.formula->branches.count : 0;
    p->switches.values[SWITCH_COUNTED_BRANCHES] = (int)MIN(branches, FL_MAX_COUNTED_BRANCHES);
    size_t kept_points = config->keeps_points ? FL_MAX_POINTS : 0;
    pass_bind(p, (pass_binding){"POINTS", GPU_WRITES, points_resource(kept_points)});
}

floret_sum_method best_sum_method(const gpu_info *gpu)
{
    return gpu->device.has_ballots ? FLORET_SUM_SUBGROUPS : FLORET_SUM_SHARED;
}

pass *add_reduce_pass(pass_list *list, const char *name, floret_sum_method method, resource planes)
{
    const floret_settings *s = &list->config.settings;
    pass declared = {
        .name = name,
        .shader = "passes/reduce.comp",
        .domain = PASS_ON_DEMAND,
        .bindings = {{"COUNT_PLANES", GPU_READS, planes},
                     {"COUNTERS", GPU_UPDATES, counters_resource()}},
        .constants = {[FL_ID_THREADS_X] = s->reduce_threads,
                      [FL_ID_REDUCE_ITEMS] = s->reduce_items,
                      [FL_ID_ONLY_ATOMICS] = method == FLORET_SUM_ATOMICS},
        .is_unreported = true,
    };
    pass *reduce = pass_list_add(list, &declared);
    reduce->switches.values[SWITCH_BALLOTS] = method == FLORET_SUM_SUBGROUPS;
    return reduce;
}

void record_reduce(gpu_commands *commands, gpu_call call, const pass *p, uint32_t planes,
                   struct fl_reduce_constants where)
{
    uint32_t items_per_workgroup = p->constants[FL_ID_THREADS_X] * p->constants[FL_ID_REDUCE_ITEMS];
    call.push_constants = &where;
    call.push_bytes = sizeof where;
    gpu_dispatch(commands, &call, planes, divide_up(where.plane_length, items_per_workgroup), 1);
}

static void record_count_reduction(const pass_context *context)
{
    struct fl_reduce_constants where = {.plane_length = context->tile.width * context->tile.height};
    record_reduce(context->commands, context->call, context->pass, FL_COUNTS, where);
}

void add_count_reduction(pass_list *list, const pass *tracing)
{
    if (!list->config.is_counting) return;
    pass *reduce = add_reduce_pass(list, "sum counts", best_sum_method(list->gpu),
                                   tile_count_planes_resource());
    reduce->domain = PASS_PER_SAMPLE;
    reduce->first_sample = tracing->first_sample;
    reduce->end_sample = tracing->end_sample;
    reduce->record = record_count_reduction;
}
