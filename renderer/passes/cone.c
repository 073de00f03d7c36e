/* The cone pass. For each block of 4x4 pixels, one cone that holds all their rays is marched until
 * it touches the surface; the rays then start there. It also traces the block's shared shadow. */
#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"

static void record_cones(const pass_context *context)
{
    if (context->cone_samples == 0) return; /* an earlier dispatch marched this sample's too */
    uint32_t side = context->config->path->is_fragment ? 1 : FL_PIXEL_GROUP_SIDE;
    floret_extent size = {divide_up((uint32_t)context->push.block_count[0], side),
                          divide_up((uint32_t)context->push.block_count[1], side)};
    pass_dispatch(context, &context->push, sizeof context->push, size, context->cone_samples);
}

void add_cone_passes(pass_list *list)
{
    const render_config *config = &list->config;
    if (!config_has_cone_pass(config)) return;
    pass declared = {
        .name = "cone",
        .shader = config->path->cone_shader,
        .domain = PASS_PER_SAMPLE,
        .end_sample = config_dense_samples(config),
        .bindings = {reads_uniforms(), {"BLOCKS", GPU_UPDATES, blocks_resource()}},
        .concerns = CONCERN_MARCHING,
        .constants =
            {[FL_ID_THREADS_X] = FL_PIXEL_GROUP_SIDE, [FL_ID_THREADS_Y] = FL_PIXEL_GROUP_SIDE},
        .record = record_cones,
        .workgroup_threads =
            config->path->is_fragment ? 0 : FL_PIXEL_GROUP_SIDE * FL_PIXEL_GROUP_SIDE,
    };
    pass *cone = pass_list_add(list, &declared);
    pass_enable_counting(list, cone);
    if (!config->stops_at_noise) return;
    cone->switches.values[SWITCH_STOPS_AT_NOISE] = true;
    pass_bind(cone, (pass_binding){"LAYERS", GPU_READS, layers_resource(config)});
}
