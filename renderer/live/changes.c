#include "live/changes.h"

#include "live/history.h"
#include "passes/uniforms.h"

/* Hashes the settings, but not the struct's padding or its pointers. */
static void add_settings(cache_key *key, const floret_settings *settings)
{
    floret_settings s;
    copy_sized(&s, sizeof s, settings);
    size_t end = offsetof(floret_settings, precision) + sizeof s.precision;
    cache_key_add(key, &s.width, end - offsetof(floret_settings, width));
    double later[] = {s.block, s.subgroup_size, s.relaxation};
    cache_key_add(key, later, sizeof later);
}

static cache_key radiance_key(const live_frame_ctx *ctx)
{
    const floret_scene *scene = ctx->scene;
    cache_key key = uniforms_radiance_key(&ctx->uniforms);
    cache_key_add(&key, &ctx->eye_probe.formula.key, sizeof(cache_key));
    /* config.settings may have been shrunk to fit the device, and by another factor for the general
     * shaders. The viewport's size keeps that from counting as a change. */
    floret_settings settings = ctx->config.settings;
    settings.width = settings.region.width = ctx->asked.viewport.width;
    settings.height = settings.region.height = ctx->asked.viewport.height;
    add_settings(&key, &settings);
    add_settings(&key, ctx->asked.rival);
    /* These reach the shaders in other ways than as uniforms. */
    uint64_t rest[] = {ctx->config.samples,
                       (uint64_t)scene_number(scene, KEY_LIGHT_MODE),
                       (uint64_t)scene_number(scene, KEY_PROJECTION),
                       ctx->asked.layer,
                       floret_scene_image_hash(scene),
                       (uint64_t)scene_number(scene, KEY_DENOISE),
                       ctx->config.bloom,
                       ctx->config.path->id};
    cache_key_add(&key, rest, sizeof rest);
    return key;
}

static void drop_samples(floret_live *live)
{
    live->refining = (sweep){0};
    live->metering.is_needed = true;
    live->metering.is_current = false;
}

void note_changes(const live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    cache_key key = radiance_key(ctx);
    if (!cache_keys_equal(key, live->radiance_key)) {
        live->radiance_key = key;
        if (live->refining.first_sample > 0 && !live->targets[FINE].needs_developing)
            live->history.starts_from_fine = true;
        live->changed_at_ms = os_now_ms();
        live->needs_quick = live->needs_count = true;
        live->rows_shown = live->compared_frames = 0;
        for (int i = 0; ctx->asked.rival && i < TARGET_COUNT; i++)
            live->status.gpu_ms[i] = NAN;
        drop_samples(live);
    }
    history_note_scene(ctx);
    /* Samples of the general and the specialised shaders may differ in their last bits, so they are
     * not mixed. The picture stays up while it is replaced. */
    if (live->is_specialised == ctx->config.is_general) drop_samples(live);
    live->is_specialised = !ctx->config.is_general;

    key = (cache_key){0};
    cache_key_add(&key, &ctx->uniforms.film, sizeof ctx->uniforms.film);
    if (cache_keys_equal(key, live->film_key)) return;
    live->film_key = key;
    for (render_target *target = live->targets; target < live->targets + TARGET_COUNT; target++) {
        target->frame.uniforms.film = ctx->uniforms.film;
        target->needs_developing = true;
    }
}

bool restart_rate_if_needed(const live_frame_ctx *ctx, const render_config *config, int rate)
{
    floret_live *live = ctx->live;
    const floret_settings *s = &config->settings;
    bool is_automatic = ctx->asked.settings->precision == FLORET_PRECISION_AUTO && rate == QUICK;
    cache_key key = ctx->eye_probe.formula.key;
    cache_key_add_string(&key, ctx->scene->name);
    double choices[] = {scene_number(ctx->scene, KEY_LIGHT_MODE),
                        scene_number(ctx->scene, KEY_PROJECTION),
                        is_automatic ? FLORET_PRECISION_AUTO : s->precision,
                        s->path,
                        s->shortcuts,
                        s->layout.width,
                        s->layout.height,
                        ctx->asked.rival != NULL,
                        config->is_counting};
    cache_key_add(&key, choices, sizeof choices);
    bool enters_doubles = config_uses_doubles(config) && !live->rate_in_doubles[rate];
    live->rate_in_doubles[rate] = config_uses_doubles(config);
    if (cache_keys_equal(key, live->rate_keys[rate])) {
        /* A zoom should stay smooth when it enters doubles, so this does not start again from a
         * tiny frame. Doubles cost from 2 to about 30 times as much, so a third of the pixels still
         * keeps a frame well short of the driver's watchdog. */
        if (enters_doubles) rate_restart(&live->rates[rate], live->rates[rate].pixels / 3);
        return enters_doubles;
    }
    live->rate_keys[rate] = key;
    enum { FIRST_GPU_PIXELS = 64 * 36 }; /* so few that a GPU traces them all at once */
    rate_restart(&live->rates[rate], live->info->is_software ? RATE_MIN_PIXELS : FIRST_GPU_PIXELS);
    return true;
}
