/* The live view's public functions. state.h explains how it works. */
#include "image/image.h"
#include "live/configure.h"
#include "live/history.h"
#include "live/readback.h"
#include "live/tasks.h"
#include "render/renderer.h"

#include <stdlib.h>

_Static_assert(COUNT_OF(((floret_live_status *)0)->histogram) == FL_BINS, "every bin has a place");
_Static_assert(offsetof(live_readback, counters) == 0, "record_counters_copy writes at the start");

static bool create_slot(gpu_device *gpu, live_slot *slot, floret_error *err)
{
    slot->commands = gpu_commands_create(gpu, "live task", err);
    if (!slot->commands) return false;
    slot->present.commands = gpu_commands_create(gpu, "present", err);
    if (!slot->present.commands) return false;
    gpu_buffer_desc desc = {
        .name = "live readback", .kind = GPU_BUFFER_READBACK, .bytes = sizeof(live_readback)};
    return gpu_buffer_reserve(gpu, &slot->readback, &desc, err);
}

floret_live *floret_live_create(floret_renderer *renderer, const floret_live_desc *desc,
                                floret_error *err)
{
    floret_live_desc d;
    copy_sized(&d, sizeof d, desc);
    floret_live *live = allocate(1, sizeof *live, err);
    if (!live) return NULL;
    gpu_device *gpu = renderer->runner.gpu;
    live->gpu = gpu;
    live->info = renderer->runner.info;
    live->tuned = &renderer->tuned;
    live->compiler.gpu = gpu;
    live->shared.gpu = gpu;
    live->metering.space = live->targets[QUICK].space = live->targets[FINE].space =
        (workspace){.gpu = gpu, .shared = &live->shared};
    live->status = (floret_live_status){.present_ms = NAN,
                                        .gpu_ms = {NAN, NAN},
                                        .evaluations_per_pixel = {NAN, NAN},
                                        .lane_use = {NAN, NAN},
                                        .clearance = NAN,
                                        .centre_depth = NAN,
                                        .pointed_at = {NAN, NAN, NAN},
                                        .precision = FLORET_PRECISION_SINGLE,
                                        .decades_left = NAN,
                                        .longest_submit_ms = NAN};
    for (size_t i = 0; i < COUNT_OF(live->slots); i++)
        if (!create_slot(gpu, &live->slots[i], err)) goto fail;
    if (!presenter_create(&live->presenter, gpu, live->slots[0].commands, &d, err)) goto fail;
    return live;
fail:
    floret_live_destroy(&live);
    return NULL;
}

void floret_live_destroy(floret_live **view)
{
    floret_live *live = *view;
    if (!live) return;
    presenter_destroy(&live->presenter); /* first, since it waits for the GPU */
    for (live_slot *slot = live->slots; slot < live->slots + COUNT_OF(live->slots); slot++) {
        gpu_commands_destroy(&slot->commands);
        gpu_commands_destroy(&slot->present.commands);
        gpu_buffer_destroy(&slot->present.vertices);
        gpu_buffer_destroy(&slot->readback);
    }
    for (int i = 0; i < TARGET_COUNT; i++)
        target_destroy(&live->targets[i]);
    history_destroy(&live->history);
    gpu_buffer_destroy(&live->surveying.readback);
    floret_scene_destroy(&live->surveying.scene);
    workspace_destroy(&live->metering.space);
    workspace_destroy(&live->shared);
    async_compiler_destroy(&live->compiler);
    free(live);
    *view = NULL;
}

const floret_live_status *floret_live_get_status(const floret_live *live)
{
    return &live->status;
}

/* Returns how many of the viewport's rows show the fine target. A history of full size is smoother
 * than that target's first samples, so it stays on screen until the target has more. */
static uint32_t fine_rows(const live_frame_ctx *ctx)
{
    enum { HISTORY_SAMPLES = 8 };
    floret_live *live = ctx->live;
    const live_history *h = &live->history;
    const render_target *fine = &live->targets[FINE];
    uint32_t rows = target_size(fine).height;
    if (rows == 0) return 0;
    bool is_smoother =
        h->is_shown && h->size.height >= rows && h->frames > HISTORY_SAMPLES &&
        live->refining.first_sample < MIN(HISTORY_SAMPLES, frame_config(&fine->frame)->samples);
    return is_smoother ? 0
                       : (uint32_t)((uint64_t)live->rows_shown * ctx->asked.viewport.height / rows);
}

/* Draws the window. The fine target covers the quick one as far down as it has been traced. In a
 * comparison, the two lie side by side. */
static bool present(const live_frame_ctx *ctx, floret_error *err)
{
    floret_live *live = ctx->live;
    render_target *quick = &live->targets[QUICK], *fine = &live->targets[FINE];
    floret_rect view = ctx->asked.viewport;
    blit blits[BLIT_COUNT] = {
        [QUICK] = {.target = quick, .scissor = view}, [FINE] = {.target = fine, .scissor = view}};
    uint32_t y = MIN(fine_rows(ctx), view.height);
    if (ctx->asked.rival && fine->has_frame) {
        uint32_t x = (uint32_t)(fmin(fmax(ctx->asked.wipe, 0), 1) * view.width);
        blits[QUICK].scissor.width = x;
        blits[FINE].scissor.x += x;
        blits[FINE].scissor.width -= x;
    } else {
        blits[FINE].scissor.height = y;
        blits[QUICK].scissor.y += y;
        blits[QUICK].scissor.height -= y;
    }
    if (live->history.is_shown) {
        blits[QUICK].replacement = live->history.picture;
        blits[QUICK].replacement_size = live->history.size;
    }
    present_frame *frame = &ctx->slot->present;
    if (!presenter_record(&live->presenter, frame, blits, &ctx->asked, err)) return false;
    readback_record_depths(y == view.height ? fine : quick, ctx->slot, &ctx->asked);
    /* This comes last, because after a failure the same slot must present the image that it has
     * acquired. */
    live->frames++;
    return gpu_swapchain_present(live->presenter.swapchain, frame->commands, err);
}

/* Waits briefly for the slot's last frame and for an image of the swapchain. Sets status.was_drawn
 * if both came. */
static bool acquire_frame(const live_frame_ctx *ctx, floret_error *err)
{
    const double timeout_ms = 50; /* after which the caller gets on with its input */
    floret_live *live = ctx->live;
    gpu_commands *presenting = ctx->slot->present.commands;
    floret_extent size = ctx->window;
    if (!size.width || !size.height || !gpu_commands_poll(presenting, timeout_ms)) return true;
    if (!readback_finish(live, ctx->slot, ctx->asked.frame_rate, err)) return false;
    return gpu_swapchain_acquire(live->presenter.swapchain, presenting, size,
                                 &live->status.was_drawn, err);
}

static bool draw(live_frame_ctx *ctx, floret_error *err)
{
    floret_live *live = ctx->live;
    floret_live_status *status = &live->status;
    double started = os_now_ms();
    bool ok = acquire_frame(ctx, err);
    status->waited_ms = os_now_ms() - started;
    if (!ok || !status->was_drawn) return ok;

    /* Without pipelines, or with a scene that is wrong, the last good picture stays up. */
    live->problem.status = FLORET_OK;
    status->is_compiling = false;
    if (configure_frame(ctx) && !run_next_task(ctx, err)) return false;
    status->problem = live->problem.status == FLORET_OK ? NULL : &live->problem;
    if (status->problem) status->is_settled = !status->is_compiling;
    status->samples = live->refining.first_sample;
    return present(ctx, err);
}

bool floret_live_draw(floret_live *live, const floret_live_frame *frame, floret_error *err)
{
    live_frame_ctx ctx = {.live = live, .slot = &live->slots[live->frames % COUNT_OF(live->slots)]};
    floret_live_frame *asked = &ctx.asked;
    copy_sized(asked, sizeof *asked, frame);
    if (!asked->scene || !asked->settings || !floret_layer_describe(asked->layer))
        return REFUSE(err, "a live frame needs a scene, settings and a known layer");
    ctx.scene = asked->scene;
    floret_settings settings;
    copy_sized(&settings, sizeof settings, asked->settings);
    ctx.window = (floret_extent){settings.width, settings.height};
    if (!asked->viewport.width || !asked->viewport.height)
        asked->viewport = (floret_rect){.width = settings.width, .height = settings.height};
    settings.width = asked->viewport.width;
    settings.height = asked->viewport.height;
    asked->settings = &settings;
    if (!(asked->frame_rate > 0)) asked->frame_rate = 60;
    if (!(asked->heatmap_max > 0)) asked->heatmap_max = 100;
    live->status.was_drawn = live->status.is_settled = false;
    if (!draw(&ctx, err)) return false;
    return gpu_check_validation(live->gpu, err);
}

bool floret_live_set_atlas(floret_live *live, const floret_image *atlas, floret_error *err)
{
    if (!readback_finish_all(live, err)) return false;
    return presenter_set_atlas(&live->presenter, live->slots[0].commands, atlas, err);
}

/* Waits for the GPU, and copies the picture at the start of a buffer. `pitch` is in pixels. */
static floret_image *read_picture(floret_live *live, gpu_buffer *buffer, floret_extent size,
                                  uint32_t pitch, floret_error *err)
{
    floret_image rows = {.width = size.width,
                         .height = size.height,
                         .channels = floret_layer_describe(FLORET_LAYER_PICTURE)->channels,
                         .row_bytes = layer_pixel_bytes(FLORET_LAYER_PICTURE) * pitch};
    gpu_buffer_desc desc = {.name = "picture readback",
                            .kind = GPU_BUFFER_READBACK,
                            .bytes = rows.row_bytes * rows.height};
    gpu_commands *commands = live->slots[0].commands;
    gpu_buffer *copy = NULL;
    floret_image *picture = NULL;
    if (!readback_finish_all(live, err)) return NULL;
    if (gpu_buffer_reserve(live->gpu, &copy, &desc, err) && gpu_commands_begin(commands, err)) {
        gpu_copy_buffer(commands, (gpu_copy){.from = buffer, .to = copy, .bytes = desc.bytes});
        if (gpu_commands_run(commands, NULL, err))
            picture = image_create(size, rows.channels, false, err);
    }
    if (picture) {
        rows.pixels = gpu_buffer_mapped(copy);
        image_put_rows(picture, 0, &rows);
    }
    gpu_buffer_destroy(&copy);
    return picture;
}

static floret_image *read_target(floret_live *live, render_target *target, floret_error *err)
{
    return read_picture(live, target_layers(target), target_size(target), target->frame.band.pitch,
                        err);
}

floret_image *floret_live_picture(floret_live *live, floret_error *err)
{
    render_target *target = &live->targets[FINE];
    /* A view with a problem is settled too, and may have been stopped before its first sample. */
    if (live->status.is_settled && target->has_frame && live->refining.first_sample > 0)
        return read_target(live, target, err);
    error_set(err, FLORET_BAD_INPUT, "the view has not settled");
    return NULL;
}

floret_image *floret_live_moving_picture(floret_live *live, floret_error *err)
{
    const live_history *h = &live->history;
    if (h->is_shown) return read_picture(live, history_picture(live), h->size, h->size.width, err);
    if (live->targets[QUICK].has_frame) return read_target(live, &live->targets[QUICK], err);
    error_set(err, FLORET_BAD_INPUT, "the view has drawn no frame");
    return NULL;
}
