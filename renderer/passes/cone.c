/* The cone pass. For each block of pixels, one cone that holds all their rays is marched until
 * it touches the surface; the rays then start there. It also traces the block's shared shadow. */
#include "passes/counters.h"
#include "passes/frame_passes.h"
#include "passes/resources.h"

/* Returns the workgroup that a block belongs to. This rounds down even for block -1, which lies
 * beside the image. */
static int32_t workgroup_of(int32_t block)
{
    return (block + FL_PIXEL_GROUP_SIDE) / FL_PIXEL_GROUP_SIDE - 1;
}

static void record_cones(const pass_context *context)
{
    if (context->cone_samples == 0) return; /* These cones have been marched already. */
    struct fl_tile_constants push = context->push;
    for (int i = 0; i < 2; i++) {
        int32_t last_block = push.first_block[i] + push.block_count[i] - 1;
        push.first_group[i] = workgroup_of(push.first_block[i]);
        push.group_count[i] = workgroup_of(last_block) - push.first_group[i] + 1;
    }
    /* A fragment shader draws a texel for each block, and a compute shader runs in workgroups. */
    const int32_t *size = context->attachment ? push.block_count : push.group_count;
    pass_dispatch(context, &push, sizeof push,
                  (floret_extent){(uint32_t)size[0], (uint32_t)size[1]}, context->cone_samples);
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
    };
    pass *cone = pass_list_add(list, &declared);
    if (config->path->is_fragment) cone->attachment = block_texture_resource();
    pass_enable_counting(list, cone);
    /* In this pass, the switch only chooses the kind of work under which the cones are counted.
     * Leaving it off in an ordinary frame lets all paths share one pipeline. */
    cone->switches.values[SWITCH_READS_CONE_SPANS] =
        config->is_counting && config->path->reads_cones;
    if (!config->stops_at_noise) return;
    cone->switches.values[SWITCH_STOPS_AT_NOISE] = true;
    pass_bind(cone, (pass_binding){"LAYERS", GPU_READS, layers_resource(config)});
}
