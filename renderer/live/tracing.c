#include "live/tracing.h"

#include "live/history.h"
#include "passes/counters.h"
#include "passes/resources.h"

static int timer_of(const pass_list *list, const char *name)
{
    const pass *p = pass_list_find(list, name);
    return p ? (int)(p - list->passes) : -1;
}

/* Records about `rays` rays of a sweep over a target, and notes how to interpret their time. */
static void record_sweep(const live_frame_ctx *ctx, int target_index, int rate, sweep *progress,
                         double rays)
{
    floret_live *live = ctx->live;
    render_target *target = &live->targets[target_index];
    live_notes *notes = &ctx->slot->notes;
    notes->target = target_index;
    notes->rate = rate;
    notes->counted = count_level_of(frame_config(&target->frame));
    notes->cone_timer = timer_of(&target->frame.list, "cone");
    notes->trace_timer = timer_of(&target->frame.list, "trace");
    notes->timing.generation = live->rates[rate].generation;
    if (!frame_has_run(&target->frame)) notes->timing.may_have_compiled = true;
    notes->timing.rays =
        sweep_record(progress, &target->frame, ctx->slot->commands, &target->space, rays);
}

/* The estimate at the eye sets the speed of flight, and the precision. */
static void record_clearance(const live_frame_ctx *ctx)
{
    live_slot *slot = ctx->slot;
    workspace *space = &ctx->live->shared;
    gpu_buffer *point = workspace_buffer(space, points_resource(1));
    gpu_clear_buffer(slot->commands, point, 0, sizeof(field_point));
    record_field_pass(slot->commands, space, &ctx->eye_probe.passes[0], 0, 1, 1);
    gpu_copy_buffer(slot->commands, (gpu_copy){.from = point,
                                               .to = slot->readback,
                                               .to_offset = offsetof(live_readback, eye),
                                               .bytes = sizeof(field_point)});
    slot->notes.has_clearance = true;
    slot->notes.eye = camera_of(ctx->scene).eye;
}

void record_whole_frame(const live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    whole_frame *whole = &live->whole;
    render_target *target = &live->targets[whole->target];
    live_notes *notes = &ctx->slot->notes;
    floret_extent size = target_size(target);
    notes->starts_frame = sweep_is_at_start(&whole->progress);
    if (notes->starts_frame) {
        record_counters_reset(ctx->slot->commands, &live->shared);
        target->needs_developing = false;
    }
    /* Rows that are not traced yet would show the bytes of a picture of another size. */
    if (notes->starts_frame && whole->needs_clearing) {
        resource layers = layers_resource(frame_config(&target->frame));
        gpu_clear_buffer(ctx->slot->commands, target_layers(target), 0,
                         band_resource_bytes(&target->frame.band, &layers));
    }
    /* The rate may have been measured with the specialised shaders, which are several times quicker
     * than those that count. */
    double ms = whole->task == TASK_COUNT ? SUBMISSION_MS / 4 : SUBMISSION_MS;
    double rays = whole->is_sized_to_fit ? INFINITY : rate_rays_in(&live->rates[whole->rate], ms);
    record_sweep(ctx, whole->target, whole->rate, &whole->progress, rays);
    if (notes->starts_frame) record_clearance(ctx);
    if (!sweep_is_done(&whole->progress, &target->frame)) return;
    notes->frame_rays = (double)size.width * size.height;
    notes->timing.is_whole_frame = notes->starts_frame;
    notes->timing.is_full_size = whole->is_full_size;
    history_record(ctx);
    whole->task = TASK_NONE;
}

void record_refining(const live_frame_ctx *ctx)
{
    floret_live *live = ctx->live;
    render_target *target = &live->targets[FINE];
    sweep *progress = &live->refining;
    floret_extent size = target_size(target);
    /* Nothing moves, so a frame may take a little longer than the rate allows. */
    double rays =
        rate_rays_in(&live->rates[QUICK], 1.5 * live_budget_ms(live, ctx->asked.frame_rate));
    if (sweep_is_at_start(progress)) {
        uint32_t max_samples =
            MIN(live_wanted_samples(ctx) - progress->first_sample, SAMPLES_TOGETHER);
        progress->samples = (uint32_t)fmax(fmin(rays / size.width / size.height, max_samples), 1);
    }
    record_sweep(ctx, FINE, QUICK, progress, rays);
    /* The last rows are filtered with neighbours that have no samples yet. */
    uint32_t rows = progress->developed_rows;
    if (rows < size.height) rows -= MIN(target->frame.band.apron, rows);
    live->rows_shown = MAX(live->rows_shown, rows);
    if (!sweep_is_done(progress, &target->frame)) return;
    *progress = (sweep){.first_sample = progress->first_sample + progress->samples};
    live->status.resolution = size;
}

bool is_developing_due(const live_frame_ctx *ctx, int index)
{
    const floret_live *live = ctx->live;
    const render_target *target = &live->targets[index];
    if (!target->has_frame || !target->needs_developing) return false;
    if (live->whole.task != TASK_NONE && live->whole.target == index) return false;
    if (ctx->asked.rival) return true;
    return index == FINE ? live->rows_shown > 0 : live->rows_shown < ctx->config.settings.height;
}

void record_pictures(const live_frame_ctx *ctx)
{
    const live_notes *notes = &ctx->slot->notes;
    gpu_commands *commands = ctx->slot->commands;
    for (int i = 0; i < TARGET_COUNT; i++) {
        render_target *target = &ctx->live->targets[i];
        bool develops = is_developing_due(ctx, i);
        if (develops) {
            /* Its time is no part of what a ray costs. */
            frame_state untimed = target->frame;
            untimed.list.config.settings.profile = FLORET_PROFILE_OFF;
            sweep_record_developing(&untimed, commands, &target->space);
            target->needs_developing = false;
        }
        if (develops || (notes->task != TASK_NONE && notes->target == i))
            target_record_picture_copy(target, commands);
    }
}
