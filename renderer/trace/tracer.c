#include "trace/tracer.h"

#include "film/sampling.h"

#include <math.h>

_Static_assert(sizeof(struct fl_tile_data) <= GPU_PUSH_BYTES, "the tile fits in push constants");
_Static_assert((int)PASS_COUNT <= GPU_MAX_LABELS, "every pass can be timed");
_Static_assert(2 * MAX_SAMPLES_A_SUBMISSION + 2 <= GPU_MAX_STAMPS, "every pass can be timed");
_Static_assert(MAX_SAMPLES_A_SUBMISSION == FL_MAX_SAMPLES, "every sample has a place");

static const uint32_t centre_layers = FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) |
                                      FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) |
                                      FLORET_LAYER_BIT(FLORET_LAYER_POSITION);

void tracer_aim(tracer *t, const gpu_device *gpu, const floret_scene *scene, band_needs needs)
{
    const floret_settings *s = &t->plan.settings;
    frame_from_scene(scene, (floret_extent){s->width, s->height}, &t->frame);
    t->band = band_shape(gpu, &t->plan, needs);
    for (size_t layer = 0; layer < FL_LAYERS; layer++)
        t->frame.layer_starts[layer / 4][layer % 4] = (int32_t)t->band.layer_start[layer];
}

void record_reduction(gpu_batch *batch, const gpu_pipeline *reduce, const floret_settings *settings,
                      uint32_t planes, uint32_t plane_length)
{
    struct fl_reduce_data push = {plane_length};
    uint32_t groups = divide_up(plane_length, settings->reduce_threads * settings->reduce_items);
    gpu_batch_run(batch, reduce, &push, sizeof push, (VkExtent3D){planes, groups, 1});
}

static struct fl_tile_data describe_sample(const tracer *t, const work *w, uint32_t sample)
{
    bool is_last = sample + 1 == t->total_samples;
    struct fl_tile_data push = {
        .first = {(int32_t)w->tile.x, (int32_t)w->tile.y},
        .size = {(int32_t)w->tile.width, (int32_t)w->tile.height},
        .band_first = {(int32_t)w->band.x, (int32_t)w->band.y},
        .band_pitch = (int32_t)t->band.pitch,
        .sample_index = (int32_t)sample,
        .layers = t->band.needs.layers,
        .stores = !t->skip_stores,
        .keeps_sum = t->band.needs.sums && !is_last,
    };
    if (sample > 0) push.layers &= ~centre_layers;
    if (t->total_samples && !is_last) push.layers &= ~FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    band_blocks(w->tile, t->plan.shares_shadows, push.first_block, push.blocks);
    return push;
}

static void record_cones(const tracer *t, gpu_batch *batch, const struct fl_tile_data *push,
                         uint32_t samples)
{
    uint32_t side = t->plan.draws ? 1 : CONE_GROUP_SIDE;
    VkExtent3D groups = {divide_up((uint32_t)push->blocks[0], side),
                         divide_up((uint32_t)push->blocks[1], side), samples};
    gpu_batch_run(batch, &t->program.passes[PASS_CONE], push, sizeof *push, groups);
    if (t->plan.settings.profile == FLORET_PROFILE_FINE) gpu_batch_stamp(batch, PASS_CONE);
}

static void record_pixels(const tracer *t, gpu_batch *batch, struct fl_tile_data *push,
                          floret_rect tile)
{
    const floret_settings *s = &t->plan.settings;
    const gpu_pipeline *passes = t->program.passes;
    floret_extent layout = t->plan.draws ? (floret_extent){1, 1} : s->layout;
    floret_extent first = {tile.x / layout.width, tile.y / layout.height};
    push->first_group[0] = (int32_t)first.width;
    push->first_group[1] = (int32_t)first.height;
    VkExtent3D groups = {divide_up(tile.x + tile.width, layout.width) - first.width,
                         divide_up(tile.y + tile.height, layout.height) - first.height, 1};
    gpu_batch_run(batch, &passes[PASS_TRACE], push, sizeof *push, groups);
    if (s->profile == FLORET_PROFILE_FINE) gpu_batch_stamp(batch, PASS_TRACE);
    if (passes[PASS_REDUCE].handle)
        record_reduction(batch, &passes[PASS_REDUCE], s, FL_COUNTS, tile.width * tile.height);
}

bool tracer_record(tracer *t, gpu_batch *batch, const gpu_buffer buffers[GPU_BINDINGS],
                   const work *w, floret_error *err)
{
    /* A tiny tile has more blocks than pixels. */
    floret_extent canvas = {MAX(w->tile.width, 8), MAX(w->tile.height, 8)};
    if (t->plan.draws && !gpu_batch_reserve_canvas(batch, canvas, err)) return false;
    for (uint32_t sample = w->first_sample; sample < w->first_sample + w->samples; sample++) {
        float *entry = t->frame.samples[sample % FL_MAX_SAMPLES];
        sample_jitter(sample, entry);
        entry[2] = 1 / sqrtf((float)sample + 1);
    }
    gpu_batch_upload(batch, &buffers[FL_BINDING_FRAME], &t->frame, sizeof t->frame);

    floret_profile profile = t->plan.settings.profile;
    if (profile != FLORET_PROFILE_OFF) gpu_batch_stamp(batch, PASS_TRACE);
    for (uint32_t i = 0; i < w->samples; i++) {
        struct fl_tile_data push = describe_sample(t, w, w->first_sample + i);
        push.block_layer = (int32_t)(i % t->band.block_layers);
        if (t->plan.has_cone_pass && push.block_layer == 0)
            record_cones(t, batch, &push, MIN(t->band.block_layers, w->samples - i));
        record_pixels(t, batch, &push, w->tile);
    }
    if (profile == FLORET_PROFILE_COARSE) gpu_batch_stamp(batch, PASS_TRACE);
    return true;
}
