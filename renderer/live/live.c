#include "live/live.h"

#include "image/image.h"
#include "render/renderer.h"

#include <stdlib.h>

_Static_assert(COUNT_OF(((floret_live_status *)0)->histogram) == FL_BINS, "every bin has a place");

floret_live *floret_live_create(floret_renderer *renderer, const floret_live_desc *desc,
                                floret_error *err)
{
    floret_live_desc d;
    copy_sized(&d, sizeof d, desc);
    floret_live *live = allocate(1, sizeof *live, err);
    if (!live) return NULL;
    gpu_device *gpu = &renderer->gpu;
    live->builder.gpu = live->gpu = gpu;
    live->tuned = &renderer->tuned;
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
    bool ok = painter_create(&live->painter, gpu, &d, err);
    for (live_slot *s = live->slots; ok && s < live->slots + COUNT_OF(live->slots); s++)
        ok = gpu_batch_create(gpu, &s->work, err) && easel_create(&s->easel, gpu, err) &&
             gpu_buffer_reserve(gpu, &s->report, sizeof(live_report), GPU_MEMORY_HOST, err);
    if (!ok) floret_live_destroy(&live);
    return live;
}

void floret_live_destroy(floret_live **live)
{
    floret_live *l = *live;
    if (!l) return;
    painter_destroy(&l->painter); /* waits for the GPU */
    for (size_t i = 0; i < 2; i++) {
        gpu_batch_destroy(&l->slots[i].work);
        easel_destroy(&l->slots[i].easel, l->gpu);
        gpu_buffer_destroy(l->gpu, &l->slots[i].report);
        gpu_buffer_destroy(l->gpu, &l->canvases[i].layers);
    }
    gpu_buffer_destroy(l->gpu, &l->proxy_layers);
    workspace_destroy(l->gpu, &l->workspace);
    builder_destroy(&l->builder);
    free(l);
    *live = NULL;
}

const floret_live_status *floret_live_get_status(const floret_live *live)
{
    return &live->status;
}

static bool paint(floret_live *live, const live_turn *turn, floret_error *err)
{
    const canvas *quick = &live->canvases[QUICK], *fine = &live->canvases[FINE];
    floret_extent size = live->painter.screen.size;
    uint32_t y = fine->size.height
                     ? (uint32_t)((uint64_t)live->rows_shown * size.height / fine->size.height)
                     : 0;
    stroke strokes[2] = {{quick, {0, y, size.width, size.height - y}},
                         {fine, {0, 0, size.width, y}}};
    if (turn->frame.rival && fine->size.width) {
        uint32_t x = (uint32_t)(fmin(fmax(turn->frame.wipe, 0), 1) * size.width);
        strokes[QUICK].clip = (floret_rect){0, 0, x, size.height};
        strokes[FINE].clip = (floret_rect){x, 0, size.width - x, size.height};
    }
    easel *e = &turn->slot->easel;
    if (!painter_record(&live->painter, e, strokes, &turn->frame, err)) return false;
    live_ask_depths(y == size.height ? fine : quick, turn->slot, &turn->frame);
    return screen_present(&live->painter.screen, &e->batch, e->acquired, err);
}

static bool draw(floret_live *live, live_turn *turn, floret_error *err)
{
    const double patience_ms = 50; /* after this, the caller gets on with its input */
    floret_live_status *status = &live->status;
    live_slot *s = turn->slot;
    floret_extent size = {turn->frame.settings->width, turn->frame.settings->height};
    double started = os_now_ms();
    bool ok =
        !size.width || !size.height || !gpu_batch_is_done(&s->easel.batch, patience_ms) ||
        (live_read_report(live, s, turn->frame.frame_rate, err) &&
         screen_acquire(&live->painter.screen, size, s->easel.acquired, &status->was_drawn, err));
    status->waited_ms = os_now_ms() - started;
    if (!ok || !status->was_drawn) return ok;

    live->problem.status = FLORET_OK;
    status->is_compiling = false;
    bool has_program = live_choose_program(live, turn);
    if (has_program && !live_trace(live, turn, err)) return false;
    status->problem = live->problem.status == FLORET_OK ? NULL : &live->problem;
    if (status->problem) status->is_settled = !status->is_compiling;
    status->samples = live->refining.first_sample;
    live->frames++;
    live->drawn_ms = os_now_ms();
    return paint(live, turn, err);
}

bool floret_live_draw(floret_live *live, const floret_live_frame *frame, floret_error *err)
{
    live_turn turn = {.slot = &live->slots[live->frames % COUNT_OF(live->slots)]};
    floret_live_frame *f = &turn.frame;
    copy_sized(f, sizeof *f, frame);
    if (!f->scene || !f->settings || f->layer >= FL_LAYERS)
        return REFUSE(err, "a live frame needs a scene, settings and a known layer");
    if (!(f->frame_rate > 0)) f->frame_rate = 60;
    if (!(f->heatmap_max > 0)) f->heatmap_max = 100;
    live->status.was_drawn = live->status.is_settled = false;
    return draw(live, &turn, err) && gpu_check_validation(live->gpu, err);
}

floret_image *floret_live_picture(floret_live *live, floret_error *err)
{
    const canvas *c = &live->canvases[FINE];
    if (!live->status.is_settled || !c->size.width) {
        error_set(err, FLORET_BAD_INPUT, "the view has not settled");
        return NULL;
    }
    live_slot *s = live->slots;
    gpu_buffer copy = {0};
    floret_image rows = {c->size.width, c->size.height, 4, false, (size_t)4 * c->band.pitch, NULL};
    VkBufferCopy all = {0, 0, rows.row_bytes * rows.height};
    bool ok = live_read_report(live, s, 0, err) &&
              gpu_buffer_reserve(live->gpu, &copy, all.size, GPU_MEMORY_HOST, err) &&
              gpu_batch_begin(&s->work, live->workspace.buffers, err);
    if (ok) gpu_batch_copy(&s->work, &c->layers, &copy, all);
    ok = ok && gpu_batch_submit(&s->work, err) && gpu_batch_wait(&s->work, NULL, err);
    floret_image *picture = ok ? image_create(c->size, 4, false, err) : NULL;
    rows.pixels = copy.mapped;
    if (picture) image_put_rows(picture, 0, &rows);
    gpu_buffer_destroy(live->gpu, &copy);
    return picture;
}
