#include "live/configure.h"

#include "passes/resources.h"
#include "passes/uniforms.h"
#include "render/auto_config.h"
#include "render/precision.h"

static const double rest_before_specialising_ms = 300;

/* Each of a window's images must fit in one storage buffer, and its picture in one texture. */
static void shrink_to_fit(const gpu_info *gpu, render_config *config)
{
    size_t pixel_bytes = radiance_resource().bytes_per_pixel;
    pixel_bytes = MAX(pixel_bytes, sums_resource(config).bytes_per_pixel);
    pixel_bytes = MAX(pixel_bytes, layers_resource(config).bytes_per_pixel);
    if (config->bloom) pixel_bytes = MAX(pixel_bytes, FL_BLOOM_NEAR_LEVELS * sizeof(float4));
    for (;;) {
        floret_extent size = config_size(config);
        uint32_t side = MAX(size.width, size.height);
        double bytes =
            (double)pixel_bytes * round_up(size.width, config->settings.pitch) * size.height;
        bool fits = bytes <= (double)gpu->max_storage_buffer_bytes && side <= gpu->max_image_side;
        if (fits || side < 8) return;
        config_resize(config,
                      (floret_extent){divide_up(size.width * 7, 8), divide_up(size.height * 7, 8)});
    }
}

bool live_config(const live_frame_ctx *ctx, const floret_settings *settings, render_config *config)
{
    floret_live *live = ctx->live;
    /* The depth sets the speed of flight, and the depth and the object say what the pointer is
     * on. */
    uint32_t layers = FLORET_LAYER_BIT(FLORET_LAYER_PICTURE) |
                      FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) | FLORET_LAYER_BIT(FLORET_LAYER_OBJECT) |
                      FLORET_LAYER_BIT(ctx->asked.layer);
    floret_settings s;
    copy_sized(&s, sizeof s, settings);
    if (s.schedule || s.march)
        return REFUSE(&live->problem, "a live view cannot run a schedule or a march of your own");
    s.region = (floret_rect){0};
    s.tile = 0;
    s.profile = FLORET_PROFILE_FINE;
    if (s.precision == FLORET_PRECISION_AUTO) s.precision = live->status.precision;
    if (!config_from_settings(live->info, &s, live->tuned, config, &live->problem)) return false;

    cache_key text_key = {0};
    cache_key_add_string(&text_key, ctx->scene->formula->glsl);
    bool is_surveyed =
        needs_survey(ctx->scene) && cache_keys_equal(text_key, live->surveying.formula);
    if (is_surveyed && !config_from_survey(live->info, config->settings, live->tuned,
                                           &live->surveying.result, config, &live->problem))
        return false;
    config_suit_scene(config, ctx->scene);
    config->aa = AA_ACCUMULATE; /* the kind that has a picture after every sample */
    config->pilot_samples = 0;
    config->stops_at_noise = false;
    /* Open Image Denoise needs a finished picture, so the filter stands in for it. */
    if (config->denoise == DENOISE_OIDN) config->denoise = DENOISE_FILTER;
    if (config->bloom) config->bloom = BLOOM_OF_WHOLE_IMAGE;
    config->layers = layers;
    config->is_counting = floret_layer_describe(ctx->asked.layer)->is_counted && !ctx->asked.rival;
    config->is_progressive = true;
    config->holds_whole_image = true;
    shrink_to_fit(live->info, config);
    return true;
}

static bool get_pipelines(floret_live *live, pass_list *list, bool may_start)
{
    compile_state state = async_compiler_get(&live->compiler, list, may_start, &live->problem);
    if (state == COMPILE_PENDING) live->status.is_compiling = true;
    return state == COMPILE_READY;
}

bool live_get_pipelines(floret_live *live, pass_list *list)
{
    return get_pipelines(live, list, true);
}

bool live_setup_frame(const live_frame_ctx *ctx, const render_config *config, frame_state *frame)
{
    frame_setup(frame, ctx->live->info, config, ctx->scene);
    return live_get_pipelines(ctx->live, &frame->list);
}

/* Returns the config for quick frames. One path per pixel is mostly noise, so those are always
 * denoised. */
static render_config make_quick_config(const live_frame_ctx *ctx, render_config config)
{
    bool is_path_traced = scene_number(ctx->scene, KEY_LIGHT_MODE) == FL_LIGHT_PATH &&
                          !formula_is_as_written(ctx->scene->formula);
    if (!is_path_traced || ctx->asked.layer != FLORET_LAYER_PICTURE) return config;
    config.denoise = DENOISE_FILTER;
    shrink_to_fit(ctx->live->info, &config);
    return config;
}

static bool has_general_pipelines(const live_frame_ctx *ctx, render_config config)
{
    frame_state frame;
    config = make_quick_config(ctx, config);
    config.is_general = true;
    return live_setup_frame(ctx, &config, &frame);
}

static bool has_eye_probe(const live_frame_ctx *ctx, const render_config *config, pass_list *list)
{
    field_view view = {
        .scene = ctx->scene, .uniforms = &ctx->uniforms, .in_doubles = config_uses_doubles(config)};
    begin_field_passes(list, ctx->live->info, &view);
    add_evaluate_pass(list, 1);
    return live_get_pipelines(ctx->live, list);
}

/* Dragging a slider changes the specialised shaders in every frame, so they are compiled only once
 * they have stayed the same for a while. */
static bool has_specialised_pipelines(const live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    frame_state frame;
    frame_setup(&frame, live->info, &ctx->config, ctx->scene);
    cache_key key = pass_key(&frame.list, pass_list_find(&frame.list, "trace"));
    if (!cache_keys_equal(key, live->specialised_key)) live->key_changed_at_ms = os_now_ms();
    live->specialised_key = key;
    bool has_rested = os_now_ms() - live->key_changed_at_ms > rest_before_specialising_ms;
    return get_pipelines(live, &frame.list, has_rested);
}

/* Switches between floats and doubles as the camera nears the surface or leaves it. The other
 * precision's pipelines are compiled well before they are needed, and take over only once they are
 * ready. At that depth both give the same picture. */
static void update_precision(live_frame_ctx *ctx)
{
    const double decades_ahead = 1.5;
    floret_live *live = ctx->live;
    floret_live_status *status = &live->status;
    floret_settings asked;
    copy_sized(&asked, sizeof asked, ctx->asked.settings);
    bool has_doubles = can_use_doubles(live->info, ctx->scene);
    bool can_go_deep =
        has_doubles && !live->eye_was_rounded && asked.precision != FLORET_PRECISION_SINGLE;
    status->decades_left =
        precision_left(ctx->scene, &ctx->uniforms, status->clearance, can_go_deep);
    if (asked.precision != FLORET_PRECISION_AUTO) {
        status->precision = asked.precision;
        return;
    }
    double left_in_floats = precision_left(ctx->scene, &ctx->uniforms, status->clearance, false);
    bool in_doubles = config_uses_doubles(&ctx->config);
    if (!in_doubles && (!has_doubles || left_in_floats > decades_ahead)) return;

    render_config other = ctx->config;
    other.settings.precision = in_doubles ? FLORET_PRECISION_SINGLE : FLORET_PRECISION_DOUBLE;
    pass_list probe;
    if (!has_general_pipelines(ctx, other)) return;
    if (!has_eye_probe(ctx, &other, &probe)) return;
    bool needs_doubles = has_doubles && left_in_floats < 0;
    if (in_doubles == needs_doubles) return;
    ctx->config = other;
    status->precision = other.settings.precision;
}

bool configure_frame(live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    if (!floret_scene_check(ctx->scene, &live->problem)) return false;
    if (!live_config(ctx, ctx->asked.settings, &ctx->config)) return false;
    if (floret_layer_describe(ctx->asked.layer)->needs_ballots && !ctx->config.has_ballots)
        return REFUSE(&live->problem,
                      "this map needs subgroup ballots, which the device lacks on this path");
    uniforms_from_scene(ctx->scene, config_size(&ctx->config), &ctx->uniforms);
    update_precision(ctx);

    /* They are asked for in the order in which they are wanted, as one is compiled at a time. */
    bool has_general = has_general_pipelines(ctx, ctx->config);
    bool has_probe = has_eye_probe(ctx, &ctx->config, &ctx->eye_probe);
    bool has_specialised = has_specialised_pipelines(ctx);
    ctx->quick_config = make_quick_config(ctx, ctx->config);
    frame_state frame;
    ctx->quick_config.is_general =
        !has_specialised || !live_setup_frame(ctx, &ctx->quick_config, &frame);
    /* The general shaders run only until the specialised ones are ready, so the fine target uses
     * those of the quick frames, and no second set is compiled. */
    if (!has_specialised) ctx->config = ctx->quick_config;
    return has_probe && (has_general || !ctx->quick_config.is_general);
}
