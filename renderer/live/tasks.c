/* Each frame first chooses a task and reserves its buffers. That may replace buffers, so nothing is
 * recorded until it is done. */
#include "live/tasks.h"

#include "live/changes.h"
#include "live/configure.h"
#include "live/history.h"
#include "live/metering.h"
#include "live/readback.h"
#include "live/surveying.h"
#include "live/tracing.h"
#include "passes/counters.h"
#include "passes/environment_textures.h"
#include "passes/textures.h"

static const double count_every_ms = 500;
static const double rest_before_refining_ms = 80; /* input comes in bursts */

/* Buffers grow only for a larger window or more layers, so this seldom has to wait. */
static bool reserve_target(const live_frame_ctx *ctx, render_target *target,
                           const frame_state *frame, floret_error *err)
{
    if (target_holds(target, frame)) return true;
    if (!readback_finish_all(ctx->live, err)) return false;
    return target_reserve(target, frame, err);
}

static bool prepare_scene(const live_frame_ctx *ctx, floret_error *err)
{
    floret_live *live = ctx->live;
    environment *sky = ctx->scene->environment;
    if (!workspace_reserve(&live->shared, &ctx->eye_probe, NULL, err)) return false;
    bool has_sky = !sky || sky == live->shared.uploaded;
    if (has_sky && holds_textures(&live->shared, ctx->scene)) return true;
    if (!readback_finish_all(live, err)) return false;
    if (!upload_environment(&live->shared, ctx->slot->commands, sky, err)) return false;
    return upload_textures(&live->shared, ctx->slot->commands, ctx->scene, err);
}

/* Returns a size with the aspect of `full` and about `pixels` pixels, but no larger than `full`. */
static floret_extent fit_size(floret_extent full, double pixels)
{
    double scale = fmin(sqrt(pixels / full.width / full.height), 1);
    if (scale > 0.95) scale = 1; /* so slight a stretch would only blur */
    return (floret_extent){(uint32_t)ceil(full.width * scale), (uint32_t)ceil(full.height * scale)};
}

/* Starts live->whole as `wanted`, unless the config's pipelines are not ready. */
static bool start_whole_frame(const live_frame_ctx *ctx, render_config config, whole_frame wanted,
                              floret_error *err)
{
    floret_live *live = ctx->live;
    render_target *target = &live->targets[wanted.target];
    config.samples = 1;
    frame_state frame;
    if (!live_setup_frame(ctx, &config, &frame)) return true;
    /* Buffers of the full size hold any smaller frame too. */
    if (!reserve_target(ctx, target, &frame, err)) return false;

    floret_extent full = config_size(&config);
    double pixels = live->rates[wanted.rate].pixels;
    if (ctx->asked.pixel_share > 0 && live->rates[wanted.rate].is_calibrated)
        pixels = ctx->asked.pixel_share * full.width * full.height;
    floret_extent size = wanted.is_sized_to_fit ? fit_size(full, pixels) : full;
    wanted.is_full_size = size.width == full.width && size.height == full.height;
    if (!wanted.is_full_size) {
        float full_hit_slope = frame.uniforms.marching.hit_slope;
        config_resize(&config, size);
        if (!live_setup_frame(ctx, &config, &frame)) return true;
        if (!reserve_target(ctx, target, &frame, err)) return false;
        /* A smaller picture has a larger hit threshold, which makes it quicker. The threshold is
         * capped, so that the surface keeps its shape. */
        frame.uniforms.marching.hit_slope =
            fminf(frame.uniforms.marching.hit_slope, 4 * full_hit_slope);
    }
    /* A frame that is counted at rest is hidden behind the fine target. */
    bool is_hidden = live->refining.first_sample > 0;
    live->history.is_due = false;
    if (!is_hidden && !history_prepare(ctx, full, &frame, err)) return false;
    floret_extent before = target_size(target);
    wanted.needs_clearing =
        !wanted.is_sized_to_fit && (before.width != size.width || before.height != size.height);
    /* A comparison's timed frames leave alone the layer that its counted frame wrote. */
    bool writes_layer = config.is_counting || !floret_layer_describe(ctx->asked.layer)->is_counted;
    floret_layer layer = ctx->asked.layer;
    if (!writes_layer) layer = wanted.task == TASK_COMPARE ? target->layer : FLORET_LAYER_PICTURE;
    if (!target_set_frame(target, &frame, layer, err)) return false;
    wanted.progress = (sweep){.samples = 1};
    live->whole = wanted;
    if (!is_hidden) live->status.resolution = size;
    return true;
}

static bool start_quick_frame(const live_frame_ctx *ctx, live_task task, floret_error *err)
{
    floret_live *live = ctx->live;
    render_config config = ctx->quick_config;
    if (task == TASK_COUNT) config.is_counting = config.is_general = true;
    bool is_calibrated = live->rates[QUICK].is_calibrated;
    whole_frame wanted = {.task = task,
                          .target = QUICK,
                          .rate = QUICK,
                          .is_sized_to_fit = !ctx->asked.full_resolution || !is_calibrated};
    if (!start_whole_frame(ctx, config, wanted, err)) return false;
    if (live->whole.task == TASK_COUNT) {
        live->needs_count = false;
        live->counted_at_ms = os_now_ms();
    } else if (live->whole.task == TASK_QUICK) {
        live->needs_quick = !is_calibrated; /* the next can be larger */
    }
    return true;
}

/* Each rival is counted once, for its heatmap and figures. Then they are timed in turn. Before all
 * that, the counting shaders, which are the slower, calibrate each rival's rate controller. */
static bool start_compared_frame(const live_frame_ctx *ctx, floret_error *err)
{
    floret_live *live = ctx->live;
    int side = (int)(live->compared_frames % TARGET_COUNT);
    floret_settings own, rival;
    copy_sized(&own, sizeof own, ctx->asked.settings);
    copy_sized(&rival, sizeof rival, ctx->asked.rival);
    own.width = rival.width;
    own.height = rival.height;
    render_config config;
    if (!live_config(ctx, side == FINE ? &rival : &own, &config)) return true;
    if (side == FINE) restart_rate_if_needed(ctx, &config, FINE);
    bool is_calibrated = live->rates[side].is_calibrated;
    config.is_counting = config.is_general = live->compared_frames < TARGET_COUNT || !is_calibrated;
    whole_frame wanted = {.task = config.is_counting ? TASK_COUNT : TASK_COMPARE,
                          .target = side,
                          .rate = side,
                          .is_sized_to_fit = !is_calibrated};
    if (!start_whole_frame(ctx, config, wanted, err)) return false;
    if (live->whole.task != TASK_NONE && is_calibrated) live->compared_frames++;
    return true;
}

/* Sets *task to TASK_REFINE if the fine target is ready for it. */
static bool prepare_refining(const live_frame_ctx *ctx, live_task *task, floret_error *err)
{
    floret_live *live = ctx->live;
    render_target *target = &live->targets[FINE];
    if (live->refining.first_sample == 0 && sweep_is_at_start(&live->refining)) {
        frame_state frame;
        if (!live_setup_frame(ctx, &ctx->config, &frame)) return true;
        if (!reserve_target(ctx, target, &frame, err)) return false;
        if (!target->has_frame) live->rows_shown = 0;
        live->history.starts_from_fine = false;
        if (!target_set_frame(target, &frame, ctx->asked.layer, err)) return false;
    }
    *task = TASK_REFINE;
    return true;
}

static bool wants_count(const live_frame_ctx *ctx)
{
    return ctx->asked.count && ctx->live->needs_count && !ctx->config.is_counting;
}

static bool choose_task(const live_frame_ctx *ctx, live_task *task, floret_error *err)
{
    floret_live *live = ctx->live;
    whole_frame *whole = &live->whole;
    double now = os_now_ms();
    if (whole->task == TASK_NONE && ctx->asked.rival && !start_compared_frame(ctx, err))
        return false;
    if (whole->task == TASK_NONE && !ctx->asked.rival) {
        bool counts = wants_count(ctx) && live->rates[QUICK].is_calibrated &&
                      now - live->counted_at_ms > count_every_ms;
        if (counts && !start_quick_frame(ctx, TASK_COUNT, err)) return false;
        if (whole->task == TASK_NONE && live->needs_quick &&
            !start_quick_frame(ctx, TASK_QUICK, err))
            return false;
    }
    *task = whole->task;
    if (*task != TASK_NONE || ctx->asked.rival) return true;
    bool has_rested = now - live->changed_at_ms >= rest_before_refining_ms;
    if (!has_rested || live->refining.first_sample >= live_wanted_samples(ctx)) return true;
    return prepare_refining(ctx, task, err);
}

bool run_next_task(const live_frame_ctx *ctx, floret_error *err)
{
    floret_live *live = ctx->live;
    note_changes(ctx);
    if (restart_rate_if_needed(ctx, &ctx->config, QUICK)) {
        live->whole.task = TASK_NONE;
        live->needs_quick = true;
    }
    /* The proxy would add to the counts of a frame that is being counted in parts. */
    bool may_meter = live->whole.task == TASK_NONE;
    bool is_at_rest = live->refining.first_sample > 0 || live->compared_frames >= TARGET_COUNT;
    bool meters = false, surveys, is_surveyed;
    live_task task;
    frame_state proxy;
    if (!prepare_scene(ctx, err)) return false;
    if (!choose_task(ctx, &task, err)) return false;
    if (may_meter && !metering_prepare(ctx, &proxy, &meters, err)) return false;
    if (!surveying_prepare(ctx, is_at_rest, &surveys, &is_surveyed, err)) return false;

    bool develops = is_developing_due(ctx, QUICK) || is_developing_due(ctx, FINE);
    if (task == TASK_NONE && !meters && !surveys && !develops) {
        /* A caller may sleep once it is settled, so the last task's figures must be in by then. */
        live->status.is_settled =
            !readback_is_pending(live) && live->refining.first_sample >= live_wanted_samples(ctx) &&
            is_surveyed && !wants_count(ctx) && !live->status.is_compiling && !ctx->asked.rival;
        return true;
    }

    gpu_commands *commands = ctx->slot->commands;
    if (!gpu_commands_begin(commands, err)) return false;
    if (!live->has_cleared_counters) record_counters_clear(commands, &live->shared);
    live->has_cleared_counters = true;
    gpu_timestamp(commands, TIMER_OTHER);
    if (meters) metering_record(ctx, &proxy);
    if (surveys) surveying_record(ctx);
    ctx->slot->notes.task = task;
    if (task == TASK_REFINE)
        record_refining(ctx);
    else if (task != TASK_NONE)
        record_whole_frame(ctx);
    record_pictures(ctx);
    gpu_timestamp(commands, TIMER_OTHER);
    record_counters_copy(commands, &live->shared, ctx->slot->readback);
    return gpu_commands_submit(commands, err);
}
