#include "live/presenter.h"

#include "base/colour.h"
#include "glsl/compiler.h"
#include "image/image.h"

#include <stdlib.h>

_Static_assert(FL_PALETTE_COLOURS == PALETTE_COLOURS, "every colour has a texel");

/* `desc` gives all but the shaders and the target. */
static gpu_pipeline *create_pipeline(const presenter *p, gpu_pipeline_desc desc,
                                     const char *vertex_shader, const char *fragment_shader,
                                     floret_error *err)
{
    spirv vertex = {0}, fragment = {0};
    gpu_pipeline *pipeline = NULL;
    if (shader_compile(&(shader_source){.entry = vertex_shader}, &vertex, err) &&
        shader_compile(&(shader_source){.entry = fragment_shader}, &fragment, err)) {
        desc.vertex = (gpu_shader){.words = vertex.words, .word_count = vertex.word_count};
        desc.fragment = (gpu_shader){.words = fragment.words, .word_count = fragment.word_count};
        desc.target = p->swapchain;
        pipeline = gpu_pipeline_create(p->gpu, &desc, err);
    }
    spirv_free(&vertex);
    spirv_free(&fragment);
    return pipeline;
}

static bool create_pipelines(presenter *p, floret_error *err)
{
    gpu_pipeline_desc picture = {
        .name = "present picture", .bindings = {GPU_SAMPLES}, .binding_count = 1};
    gpu_pipeline_desc layer = {
        .name = "present layer", .bindings = {GPU_READS, GPU_SAMPLES}, .binding_count = 2};
    gpu_pipeline_desc overlay = {
        .name = "overlay", .bindings = {GPU_SAMPLES}, .binding_count = 1, .blends_vertices = true};
    p->picture_pipeline =
        create_pipeline(p, picture, "passes/cover.vert", "passes/present_picture.frag", err);
    if (!p->picture_pipeline) return false;
    p->layer_pipeline =
        create_pipeline(p, layer, "passes/cover.vert", "passes/present_layer.frag", err);
    if (!p->layer_pipeline) return false;
    p->overlay_pipeline = create_pipeline(p, overlay, "passes/present_overlay.vert",
                                          "passes/present_overlay.frag", err);
    if (!p->overlay_pipeline) return false;
    overlay.name = "overlay pictures";
    p->atlas_pipeline = create_pipeline(p, overlay, "passes/present_overlay.vert",
                                        "passes/present_atlas.frag", err);
    return p->atlas_pipeline != NULL;
}

static bool fits_in_texture(const presenter *p, floret_extent size)
{
    uint32_t max_side = gpu_device_info(p->gpu)->max_image_side;
    return MIN(size.width, size.height) > 0 && MAX(size.width, size.height) <= max_side;
}

static bool create_palettes(presenter *p, gpu_commands *commands, floret_error *err)
{
    uint8_t texels[2][PALETTE_COLOURS][4] = {0};
    for (int i = 0; i < PALETTE_COLOURS; i++) {
        heat_colour(i, texels[FL_HEAT_PALETTE][i]);
        lane_colour(i, texels[FL_LANE_PALETTE][i]);
    }
    gpu_image_desc desc = {
        .name = "palettes", .format = GPU_FORMAT_RGBA8_UNORM, .size = {PALETTE_COLOURS, 2}};
    p->palettes = gpu_image_create(p->gpu, &desc, err);
    return p->palettes && gpu_upload_image(commands, p->palettes, texels, sizeof texels, err);
}

/* Without a font, the overlay's triangles are solid. */
static bool create_font(presenter *p, gpu_commands *commands, const floret_image *font,
                        floret_error *err)
{
    floret_image solid = {
        .width = 1, .height = 1, .channels = 1, .row_bytes = 1, .pixels = &(uint8_t){255}};
    if (!font) font = &solid;
    if (!fits_in_texture(p, image_size(font)) || font->channels > 1 || font->is_float)
        return REFUSE(err, "a font must have one 8-bit channel, and sides of 1 to %u pixels",
                      gpu_device_info(p->gpu)->max_image_side);
    gpu_image_desc desc = {.name = "font", .format = GPU_FORMAT_R8_UNORM, .size = image_size(font)};
    p->font = gpu_image_create(p->gpu, &desc, err);
    /* The caller's rows may have gaps between them. */
    floret_image *packed = p->font ? image_create(desc.size, 1, false, err) : NULL;
    if (!packed) return false;
    for (uint32_t y = 0; y < font->height; y++)
        memcpy(image_row(packed, y), image_row(font, y), font->width);
    bool ok = gpu_upload_image(commands, p->font, packed->pixels,
                               packed->row_bytes * packed->height, err);
    floret_image_destroy(&packed);
    return ok;
}

bool presenter_create(presenter *p, gpu_device *gpu, gpu_commands *commands,
                      const floret_live_desc *desc, floret_error *err)
{
    p->gpu = gpu;
    gpu_swapchain_desc window = {.create_surface = desc->create_surface, .user = desc->user};
    p->swapchain = gpu_swapchain_create(gpu, &window, err);
    if (!p->swapchain) return false;
    p->nearest = gpu_sampler_create(gpu, &(gpu_sampler_desc){.name = "nearest"}, err);
    if (!p->nearest) return false;
    p->bilinear =
        gpu_sampler_create(gpu, &(gpu_sampler_desc){.name = "bilinear", .is_bilinear = true}, err);
    if (!p->bilinear) return false;
    if (!create_palettes(p, commands, err)) return false;
    if (!create_font(p, commands, desc->font, err)) return false;
    return create_pipelines(p, err);
}

bool presenter_set_atlas(presenter *p, gpu_commands *commands, const floret_image *atlas,
                         floret_error *err)
{
    floret_extent size = image_size(atlas);
    bool is_packed =
        atlas->channels == 4 && !atlas->is_float && atlas->row_bytes == 4UL * size.width;
    if (!fits_in_texture(p, size) || !is_packed)
        return REFUSE(err,
                      "an atlas must have four 8-bit channels, no gaps between its rows, and "
                      "sides of 1 to %u pixels",
                      gpu_device_info(p->gpu)->max_image_side);
    gpu_image_destroy(&p->atlas);
    gpu_image_desc desc = {.name = "atlas", .format = GPU_FORMAT_RGBA8_UNORM, .size = size};
    p->atlas = gpu_image_create(p->gpu, &desc, err);
    if (!p->atlas) return false;
    if (gpu_upload_image(commands, p->atlas, atlas->pixels, atlas->row_bytes * size.height, err))
        return true;
    gpu_image_destroy(&p->atlas);
    return false;
}

void presenter_destroy(presenter *p)
{
    gpu_swapchain_destroy(&p->swapchain);
    gpu_pipeline_destroy(&p->picture_pipeline);
    gpu_pipeline_destroy(&p->layer_pipeline);
    gpu_pipeline_destroy(&p->overlay_pipeline);
    gpu_pipeline_destroy(&p->atlas_pipeline);
    gpu_sampler_destroy(&p->nearest);
    gpu_sampler_destroy(&p->bilinear);
    gpu_image_destroy(&p->palettes);
    gpu_image_destroy(&p->font);
    gpu_image_destroy(&p->atlas);
}

/* The draw refers to `push`, which this fills in. */
static gpu_draw_call describe_blit(const presenter *p, blit b, const floret_live_frame *asked,
                                   struct fl_present_constants *push)
{
    render_target *target = b.target;
    floret_extent size = b.replacement ? b.replacement_size : target_size(target);
    floret_rect view = asked->viewport;
    floret_layer layer = asked->layer;
    if (layer != FLORET_LAYER_DEPTH && layer != target->layer) layer = FLORET_LAYER_PICTURE;
    *push = (struct fl_present_constants){
        .corner = {(float)view.x, (float)view.y},
        .scale = {(float)size.width / (float)view.width, (float)size.height / (float)view.height},
        .size = {(int32_t)size.width, (int32_t)size.height},
        .pitch = (int32_t)target->frame.band.pitch,
        .first_word = (int32_t)(target->frame.band.layer_offsets[layer] / sizeof(uint32_t)),
        .layer = (int32_t)layer,
        .top = (float)(layer == FLORET_LAYER_DEPTH ? target->frame.uniforms.camera.target_distance
                                                   : asked->heatmap_max)};
    gpu_draw_call draw = {.call = {.push_constants = push, .push_bytes = sizeof *push},
                          .scissor = b.scissor,
                          .vertex_count = 3};
    if (layer == FLORET_LAYER_PICTURE) {
        /* A software driver has no texture units, and bilinear filtering would cost it four reads
         * per pixel. */
        bool is_sharp = size.width == view.width || gpu_device_info(p->gpu)->is_software;
        draw.call.pipeline = p->picture_pipeline;
        draw.call.bindings[0] =
            (gpu_binding){.image = b.replacement ? b.replacement : target->picture,
                          .sampler = is_sharp ? p->nearest : p->bilinear};
    } else {
        draw.call.pipeline = p->layer_pipeline;
        draw.call.bindings[0] = (gpu_binding){.buffer = target_layers(target)};
        draw.call.bindings[1] = (gpu_binding){.image = p->palettes, .sampler = p->nearest};
    }
    return draw;
}

/* Writes each triangle's three corners, in clip space. A panel has too few triangles to gain from
 * an index buffer. */
static bool copy_vertices(const presenter *p, present_frame *frame, const floret_live_frame *asked,
                          floret_error *err)
{
    enum { GROWTH = 16384 }; /* vertices, so that the buffer is seldom replaced */
    size_t count = 0;
    for (size_t i = 0; i < asked->overlay_count; i++)
        count += asked->overlay[i].index_count;
    gpu_buffer_desc desc = {.name = "overlay vertices",
                            .kind = GPU_BUFFER_VERTEX,
                            .bytes = (count / GROWTH + 1) * GROWTH * sizeof(floret_vertex)};
    if (!gpu_buffer_reserve(p->gpu, &frame->vertices, &desc, err)) return false;
    floret_extent window = gpu_swapchain_size(p->swapchain);
    floret_vertex *to = gpu_buffer_mapped(frame->vertices);
    for (size_t i = 0; i < asked->overlay_count; i++) {
        const floret_triangles *triangles = &asked->overlay[i];
        for (uint32_t k = 0; k < triangles->index_count; k++) {
            floret_vertex vertex = triangles->vertices[triangles->indices[k]];
            vertex.x = 2 * vertex.x / (float)window.width - 1;
            vertex.y = 2 * vertex.y / (float)window.height - 1;
            *to++ = vertex;
        }
    }
    return true;
}

bool presenter_record(presenter *p, present_frame *frame, const blit blits[BLIT_COUNT],
                      const floret_live_frame *asked, floret_error *err)
{
    static const float dark_grey[4] = {0.1F, 0.1F, 0.11F, 1};
    if (!copy_vertices(p, frame, asked, err)) return false;
    gpu_draw_call *draws = allocate(BLIT_COUNT + asked->overlay_count, sizeof *draws, err);
    if (!draws) return false;

    struct fl_present_constants pushes[BLIT_COUNT];
    floret_extent window = gpu_swapchain_size(p->swapchain);
    bool is_covered =
        asked->viewport.width >= window.width && asked->viewport.height >= window.height;
    const float *background = is_covered ? NULL : dark_grey;
    size_t count = 0;
    for (size_t i = 0; i < BLIT_COUNT; i++) {
        if (!blits[i].scissor.width || !blits[i].scissor.height) continue;
        if (blits[i].target->has_frame)
            draws[count++] = describe_blit(p, blits[i], asked, &pushes[i]);
        else
            background = dark_grey;
    }
    uint32_t first_vertex = 0;
    for (size_t i = 0; i < asked->overlay_count; i++) {
        /* The font is drawn at its own size, so it needs no filter. */
        gpu_call call = {.pipeline = p->overlay_pipeline,
                         .bindings = {{.image = p->font, .sampler = p->nearest}}};
        if (p->atlas && asked->overlay_uses_atlas && asked->overlay_uses_atlas[i])
            call = (gpu_call){.pipeline = p->atlas_pipeline,
                              .bindings = {{.image = p->atlas, .sampler = p->bilinear}}};
        draws[count++] = (gpu_draw_call){.call = call,
                                         .scissor = asked->overlay[i].clip,
                                         .vertices = frame->vertices,
                                         .first_vertex = first_vertex,
                                         .vertex_count = asked->overlay[i].index_count};
        first_vertex += asked->overlay[i].index_count;
    }

    bool ok = gpu_commands_begin(frame->commands, err);
    if (ok) {
        gpu_timestamp(frame->commands, TIMER_OTHER);
        gpu_draw(frame->commands, p->swapchain, background, draws, count);
        gpu_timestamp(frame->commands, TIMER_OTHER);
    }
    free(draws);
    return ok;
}
