#include "live/painter.h"

#include "base/colour.h"
#include "image/image.h"

_Static_assert(FL_PALETTE_COLOURS == PALETTE_COLOURS, "every colour has a place");

/* The host writes it once, and it is small enough to be read from there. */
static bool fill_atlas(painter *p, const floret_image *font, floret_error *err)
{
    p->font_size = font ? image_size(font) : (floret_extent){1, 1};
    size_t texels = (size_t)p->font_size.width * p->font_size.height;
    if (!gpu_buffer_reserve(p->screen.gpu, &p->atlas, 4 * (2 * PALETTE_COLOURS + texels),
                            GPU_MEMORY_HOST, err))
        return false;
    uint32_t *words = p->atlas.mapped;
    for (int i = 0; i < PALETTE_COLOURS; i++) {
        heat_colour(i, (uint8_t *)&words[i]);
        lane_colour(i, (uint8_t *)&words[PALETTE_COLOURS + i]);
    }
    words += 2 * PALETTE_COLOURS;
    for (size_t i = 0; i < texels; i++)
        words[i] =
            font ? ((uint8_t *)image_row(font, (uint32_t)(i / font->width)))[i % font->width] : 255;
    return true;
}

bool painter_create(painter *p, gpu_device *gpu, const floret_live_desc *desc, floret_error *err)
{
    static const shader_source shaders[PAINT_COUNT] = {
        {.entry = "passes/present_picture.frag", .prelude = "#define FL_SMOOTH 0"},
        {.entry = "passes/present_picture.frag", .prelude = "#define FL_SMOOTH 1"},
        {.entry = "passes/present_layer.frag"},
        {.entry = "passes/present_overlay.frag"}};
    bool ok = screen_create(&p->screen, gpu, desc, err) && fill_atlas(p, desc->font, err) &&
              gpu_buffer_reserve(gpu, &p->placeholder, 0, GPU_MEMORY_DEVICE, err);
    for (size_t i = 0; ok && i < PAINT_COUNT; i++)
        ok = gpu_pipeline_create(gpu,
                                 &(pipeline_desc){.source = shaders[i],
                                                  .target = p->screen.pass,
                                                  .is_overlay = i == PAINT_OVERLAY},
                                 &p->pipelines[i], err);
    return ok;
}

void painter_destroy(painter *p)
{
    gpu_device *gpu = p->screen.gpu;
    if (!gpu) return;
    screen_destroy(&p->screen);
    for (size_t i = 0; i < PAINT_COUNT; i++)
        gpu_pipeline_destroy(gpu, &p->pipelines[i]);
    gpu_buffer_destroy(gpu, &p->atlas);
    gpu_buffer_destroy(gpu, &p->placeholder);
}

bool easel_create(easel *e, gpu_device *gpu, floret_error *err)
{
    return gpu_batch_create(gpu, &e->batch, err) && gpu_semaphore_create(gpu, &e->acquired, err);
}

void easel_destroy(easel *e, gpu_device *gpu)
{
    gpu_batch_destroy(&e->batch);
    gpu_buffer_destroy(gpu, &e->vertices);
    vkDestroySemaphore(gpu->handle, e->acquired, NULL);
}

static bool set_scissor(gpu_batch *batch, floret_rect clip, floret_extent size)
{
    if (clip.x >= size.width || clip.y >= size.height) return false;
    VkRect2D area = {
        {(int32_t)clip.x, (int32_t)clip.y},
        {MIN(clip.width, size.width - clip.x), MIN(clip.height, size.height - clip.y)}};
    vkCmdSetScissor(batch->commands, 0, 1, &area);
    return area.extent.width && area.extent.height;
}

static void paint_stroke(const painter *p, gpu_batch *batch, stroke s,
                         const floret_live_frame *frame)
{
    const canvas *c = s.canvas;
    floret_extent size = p->screen.size;
    if (!set_scissor(batch, s.clip, size)) return;
    if (!c->size.width) {
        VkClearAttachment dark = {
            VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{0.1F, 0.1F, 0.11F, 1}}}};
        vkCmdClearAttachments(batch->commands, 1, &dark, 1,
                              &(VkClearRect){{{0, 0}, {size.width, size.height}}, 0, 1});
        return;
    }
    floret_layer layer =
        c->band.needs.layers & FLORET_LAYER_BIT(frame->layer) ? frame->layer : FLORET_LAYER_PICTURE;
    struct fl_present_constants push = {
        .scale = {(float)c->size.width / (float)size.width,
                  (float)c->size.height / (float)size.height},
        .size = {(int32_t)c->size.width, (int32_t)c->size.height},
        .pitch = (int32_t)c->band.pitch,
        .first_word = (int32_t)c->band.layer_start[layer],
        .layer = (int32_t)layer,
        .top = (float)(layer == FLORET_LAYER_DEPTH ? c->view.target_distance : frame->heatmap_max)};
    /* A software driver cannot afford four reads a pixel. */
    bool is_sharp = c->size.width == size.width || gpu_is_software(p->screen.gpu);
    int kind = layer != FLORET_LAYER_PICTURE ? PAINT_LAYER : is_sharp ? PAINT_SHARP : PAINT_SMOOTH;
    gpu_batch_bind(batch, &p->pipelines[kind], &push, sizeof push);
    vkCmdDraw(batch->commands, 3, 1, 0, 0);
}

static bool copy_vertices(const painter *p, easel *e, const floret_live_frame *frame,
                          floret_error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->overlay_count; i++)
        count += frame->overlay[i].index_count;
    size_t bytes = (count / 16384 + 1) * 16384 * sizeof(floret_vertex);
    if (!gpu_buffer_reserve(p->screen.gpu, &e->vertices, bytes, GPU_MEMORY_HOST, err)) return false;
    floret_vertex *to = e->vertices.mapped;
    for (const floret_triangles *t = frame->overlay; t && t < frame->overlay + frame->overlay_count;
         t++) {
        for (uint32_t i = 0; i < t->index_count; i++, to++) {
            *to = t->vertices[t->indices[i]];
            to->x = 2 * to->x / (float)p->screen.size.width - 1;
            to->y = 2 * to->y / (float)p->screen.size.height - 1;
        }
    }
    return true;
}

static void paint_overlay(const painter *p, easel *e, const floret_live_frame *frame)
{
    struct fl_present_constants push = {
        .size = {(int32_t)p->font_size.width, (int32_t)p->font_size.height}};
    gpu_batch_bind(&e->batch, &p->pipelines[PAINT_OVERLAY], &push, sizeof push);
    vkCmdBindVertexBuffers(e->batch.commands, 0, 1, &e->vertices.handle, &(VkDeviceSize){0});
    uint32_t first = 0;
    for (size_t i = 0; i < frame->overlay_count; first += frame->overlay[i++].index_count)
        if (set_scissor(&e->batch, frame->overlay[i].clip, p->screen.size))
            vkCmdDraw(e->batch.commands, frame->overlay[i].index_count, 1, first, 0);
}

/* The bindings that go unused still need a buffer. */
static void list_buffers(const painter *p, const canvas *c, gpu_buffer buffers[GPU_BINDINGS])
{
    for (size_t i = 0; i < GPU_BINDINGS; i++)
        buffers[i] = p->atlas;
    buffers[FL_BINDING_UNIFORMS] = p->placeholder;
    if (c->layers.handle) buffers[FL_BINDING_LAYERS] = c->layers;
}

bool painter_record(painter *p, easel *e, const stroke strokes[2], const floret_live_frame *frame,
                    floret_error *err)
{
    gpu_buffer buffers[GPU_BINDINGS];
    list_buffers(p, strokes[0].canvas, buffers);
    if (!copy_vertices(p, e, frame, err) || !gpu_batch_begin(&e->batch, buffers, err)) return false;
    gpu_batch_stamp(&e->batch, 0);
    screen_begin(&p->screen, &e->batch);
    paint_stroke(p, &e->batch, strokes[0], frame);
    list_buffers(p, strokes[1].canvas, buffers);
    gpu_batch_use(&e->batch, buffers);
    paint_stroke(p, &e->batch, strokes[1], frame);
    paint_overlay(p, e, frame);
    vkCmdEndRenderPass(e->batch.commands);
    gpu_batch_stamp(&e->batch, 0);
    return true;
}
