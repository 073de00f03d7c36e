/* Adaptive anti-aliasing. After every pixel has had the pilot samples, `classify` marks those that
 * differ from their neighbours, `append` gathers them in a worklist, and an indirect dispatch gives
 * them the remaining samples. The host never learns how many there are, so it never waits. */
#include "passes/counters.h"
#include "passes/develop.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"
#include "passes/trace.h"

static resource worklist_resource(void)
{
    return (resource){.name = "worklist",
                      .kind = GPU_BUFFER_INDIRECT,
                      .bytes = sizeof(struct fl_worklist_header),
                      .bytes_per_tile_pixel = sizeof(int32_t)};
}

static void record_classify(const pass_context *context)
{
    pass_context after_pilot = *context;
    after_pilot.push.first_sample = (int32_t)context->config->pilot_samples;
    pass_record_per_pixel(&after_pilot);
}

static void record_append(const pass_context *context)
{
    if (!context->starts_tile) return; /* the tile's worklist serves all its samples */
    /* The header holds the arguments of an indirect dispatch for each number of samples per
     * dispatch. They start with no rows of workgroups, and append.comp adds those. */
    struct fl_worklist_header empty = {0};
    for (size_t i = 0; i < COUNT_OF(empty.groups); i++)
        memcpy(empty.groups[i], (int4){FL_WORKLIST_COLUMNS, 0, 1}, sizeof(int4));
    gpu_update_buffer(context->commands, pass_buffer(context, "WORKLIST"), 0, &empty, sizeof empty);
    pass_record_per_pixel(context);
}

static void record_listed_samples(const pass_context *context)
{
    record_count_planes_clear(context);
    struct fl_tile_constants push = tracing_constants(context);
    gpu_call call = context->call;
    call.push_constants = &push;
    call.push_bytes = sizeof push;
    gpu_dispatch_indirect(context->commands, &call, pass_buffer(context, "WORKLIST"),
                          (size_t)push.log2_samples * sizeof(int4));
}

void add_adaptive_passes(pass_list *list)
{
    const render_config *config = &list->config;
    if (config->aa != AA_ADAPTIVE) return;
    /* Edges are found in the developed picture, so the pilot samples are developed even if a filter
     * follows. */
    fuse_developing(list);
    pass classify = {
        .name = "classify",
        .shader = "passes/classify.comp",
        .bindings = {reads_uniforms(), {"LAYERS", GPU_UPDATES, layers_resource(config)}},
        .apron = 1,
        .record = record_classify,
        .is_unreported = true,
    };
    pass_list_add(list, &classify);
    pass append = {
        .name = "append",
        .shader = "passes/append.comp",
        .domain = PASS_PER_SAMPLE,
        .first_sample = config->pilot_samples,
        .end_sample = config->samples,
        .bindings = {reads_uniforms(),
                     {"LAYERS", GPU_READS, layers_resource(config)},
                     {"WORKLIST", GPU_UPDATES, worklist_resource()}},
        .record = record_append,
        .is_unreported = true,
    };
    pass_list_add(list, &append);
    pass trace = {
        .name = "trace",
        .shader = "passes/samples.comp",
        .first_sample = config->pilot_samples,
        .end_sample = config->samples,
        .max_log2_samples = FL_MAX_LOG2_SAMPLES,
        .bindings = {{"WORKLIST", GPU_READS, worklist_resource()}},
        .record = record_listed_samples,
    };
    pass *listed = add_tracing_pass(list, &trace);
    listed->switches.values[SWITCH_FROM_WORKLIST] = true;
    /* The pixels are too scattered to share a block's cone or its shadow. */
    listed->switches.values[SWITCH_SHORTCUT_SHARED_SHADOWS] = false;
    add_count_reduction(list, listed);
}
