/* The trace pass: for each sample, a camera ray, its surface and its light, added to the pixel's
 * sum. The paths differ only in their shader's way of giving pixels to threads. */
#include "passes/trace.h"

#include "passes/counters.h"
#include "passes/environment_textures.h"
#include "passes/frame_passes.h"
#include "passes/persistent.h"
#include "passes/resources.h"

pass *add_tracing_pass(pass_list *list, const pass *declared)
{
    const render_config *config = &list->config;
    pass full = *declared;
    full.domain = PASS_PER_SAMPLE;
    full.concerns = CONCERN_MARCHING | CONCERN_SHADING;
    pass_bind(&full, reads_uniforms());
    pass_bind(&full, (pass_binding){"SUMS", GPU_UPDATES, sums_resource(config)});
    pass *p = pass_list_add(list, &full);
    pass_bind(p, (pass_binding){"LAYERS", GPU_UPDATES, layers_resource(config)});
    pass_bind(p, (pass_binding){"RADIANCE", GPU_WRITES, list->radiance});
    p->switches.values[SWITCH_STORES_RADIANCE] = true;
    p->switches.values[SWITCH_SUMS_GUIDES] = config_sums_guides(config);
    if (p->switches.values[SWITCH_HAS_ENVIRONMENT]) pass_bind_environment(p);
    pass_enable_counting(list, p);
    if (config->is_counting)
        pass_bind(p, (pass_binding){"COUNT_PLANES", GPU_WRITES, tile_count_planes_resource()});
    return p;
}

struct fl_tile_constants tracing_constants(const pass_context *context)
{
    const render_config *config = context->config;
    struct fl_tile_constants push = context->push;
    uint32_t end = (uint32_t)push.first_sample + (1U << push.log2_samples);
    push.keeps_sum = end < config->samples || config_sums_guides(config);
    /* The mean is needed wherever a pixel may have its last sample, or is about to be shown. */
    push.stores_mean = end == context->pass->end_sample || config_tests_noise_at(config, end) ||
                       (config->is_progressive && context->ends_submission);
    /* The layers of geometry come from sample 0, which goes through the pixel's centre. */
    if (push.first_sample > 0) push.layer_mask &= ~geometry_layers();
    /* With adaptive anti-aliasing, the pass `classify` writes the layer of sample counts. */
    if (config->aa == AA_ADAPTIVE) push.layer_mask &= ~FLORET_LAYER_BIT(FLORET_LAYER_SAMPLES);
    return push;
}

/* The pixels that one workgroup covers. */
static floret_extent workgroup_pixels(const render_config *config, uint32_t log2_samples)
{
    if (config->path->is_fragment) return (floret_extent){1, 1};
    if (config->aa != AA_LDS) return config->settings.layout;
    /* As in passes/samples.comp, each doubling of the samples halves one side. */
    return (floret_extent){8U >> (log2_samples / 2), 8U >> ((log2_samples + 1) / 2)};
}

/* Workgroups are laid out over the full image, so a pixel has the same neighbours in any tile. */
static struct fl_tile_constants grouped_tracing_constants(const pass_context *context)
{
    struct fl_tile_constants push = tracing_constants(context);
    floret_rect tile = context->tile;
    floret_extent pixels = workgroup_pixels(context->config, (uint32_t)push.log2_samples);
    uint32_t first_x = tile.x / pixels.width, first_y = tile.y / pixels.height;
    push.first_group[0] = (int32_t)first_x;
    push.first_group[1] = (int32_t)first_y;
    push.group_count[0] = (int32_t)(divide_up(tile.x + tile.width, pixels.width) - first_x);
    push.group_count[1] = (int32_t)(divide_up(tile.y + tile.height, pixels.height) - first_y);
    return push;
}

/* Copies a fragment path's attachment into a buffer, where later passes and the readback expect
 * their pixels. */
static void record_attachment_copy(const pass_context *context)
{
    const int *has = context->pass->switches.values;
    if (!has[SWITCH_DEVELOPS] && !has[SWITCH_STORES_RADIANCE]) return;
    const struct fl_tile_constants *push = &context->push;
    size_t x = (size_t)(push->first_pixel[0] - push->band_first_pixel[0]);
    size_t y = (size_t)(push->first_pixel[1] - push->band_first_pixel[1]);
    size_t pixel_bytes = has[SWITCH_DEVELOPS] ? sizeof(uint32_t) : sizeof(float4);
    gpu_buffer *buffer = pass_buffer(context, has[SWITCH_DEVELOPS] ? "LAYERS" : "RADIANCE");
    gpu_copy_from_image(context->commands,
                        (gpu_image_copy){.image = context->attachment,
                                         .buffer = buffer,
                                         .offset = (y * (size_t)push->band_pitch + x) * pixel_bytes,
                                         .pitch = (uint32_t)push->band_pitch,
                                         .size = {context->tile.width, context->tile.height}});
}

static void record_trace(const pass_context *context)
{
    struct fl_tile_constants push = grouped_tracing_constants(context);
    if (context->config->stops_at_noise || context->pass->schedule)
        record_count_planes_clear(context);
    if (context->config->path->is_persistent) {
        record_persistent_threads(context, &push);
        return;
    }
    floret_extent workgroups = {(uint32_t)push.group_count[0], (uint32_t)push.group_count[1]};
    pass_dispatch(context, &push, sizeof push, workgroups, 1);
    if (context->attachment && push.stores_mean && push.stores_enabled)
        record_attachment_copy(context);
}

static pass thread_per_pixel(const render_config *config)
{
    const floret_settings *s = &config->settings;
    return (pass){
        .shader = config->path->trace_shader,
        .constants = {[FL_ID_THREADS_X] = config->workgroup.width,
                      [FL_ID_THREADS_Y] = config->workgroup.height,
                      [FL_ID_LAYOUT_WIDTH] = s->layout.width,
                      [FL_ID_LAYOUT_HEIGHT] = s->layout.height,
                      [FL_ID_ORDER] = s->order,
                      [FL_ID_CONE_COLUMNS] = config->own_cones.width,
                      [FL_ID_CONE_ROWS] = config->own_cones.height},
    };
}

static pass thread_per_sample(void)
{
    return (pass){.shader = "passes/samples.comp", .max_log2_samples = FL_MAX_LOG2_SAMPLES};
}

static pass user_schedule(const render_config *config)
{
    const floret_settings *s = &config->settings;
    return (pass){.shader = config->path->trace_shader,
                  .schedule = s->schedule,
                  .switches.values = {[SWITCH_LAYOUT_WIDTH] = (int)s->layout.width,
                                      [SWITCH_LAYOUT_HEIGHT] = (int)s->layout.height}};
}

/* fuse_developing may later change the attachment to the picture. */
static void draw_to_attachment(const pass_list *list, pass *trace)
{
    trace->attachment = radiance_attachment_resource();
    if (config_has_cone_pass(&list->config))
        pass_bind(trace, (pass_binding){"BLOCK_TEXTURE", GPU_SAMPLES, block_texture_resource()});
    /* The whole tile is copied, so a pixel that takes no more samples draws its last mean again. */
    if (list->config.stops_at_noise)
        pass_bind(trace, (pass_binding){"RADIANCE", GPU_UPDATES, list->radiance});
}

void add_trace_passes(pass_list *list)
{
    const render_config *config = &list->config;
    pass declared = config->aa == AA_LDS ? thread_per_sample() : thread_per_pixel(config);
    if (config->settings.schedule) declared = user_schedule(config);
    declared.name = "trace";
    declared.end_sample = config_dense_samples(config);
    declared.record = record_trace;
    pass *trace = add_tracing_pass(list, &declared);
    trace->switches.values[SWITCH_STOPS_AT_NOISE] = config->stops_at_noise;
    if (config->path->is_persistent) make_threads_persistent(list, trace);
    if (config->path->is_fragment) draw_to_attachment(list, trace);
    trace->switches.values[SWITCH_READS_CONE_SPANS] = config->path->reads_cones;
    if (config_has_cone_pass(config))
        pass_bind(trace, (pass_binding){"BLOCKS", GPU_READS, blocks_resource()});
    add_count_reduction(list, trace);
}
