#include "trace/tracer.h"

#include "film/sampling.h"

_Static_assert(sizeof(struct fl_tile_data) <= GPU_PUSH_BYTES, "the tile fits in push constants");
_Static_assert((int)PASS_COUNT <= GPU_MAX_LABELS, "every pass can be timed");
_Static_assert(2 * MAX_SAMPLES_A_SUBMISSION + 2 <= GPU_MAX_STAMPS, "every pass can be timed");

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
    gpu_batch_run(batch, reduce, &push, sizeof push, (floret_extent){planes, groups});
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
    band_blocks(w->tile, push.first_block, push.blocks);
    sample_jitter(sample, push.jitter);
    return push;
}

static void record_sample(const tracer *t, gpu_batch *batch, floret_rect tile,
                          struct fl_tile_data *push)
{
    const floret_settings *s = &t->plan.settings;
    const gpu_pipeline *passes = t->program.passes;
    bool fine = s->profile == FLORET_PROFILE_FINE;
    if (passes[PASS_CONE].handle) {
        uint32_t side = t->plan.draws ? 1 : CONE_GROUP_SIDE;
        floret_extent groups = {divide_up((uint32_t)push->blocks[0], side),
                                divide_up((uint32_t)push->blocks[1], side)};
        gpu_batch_run(batch, &passes[PASS_CONE], push, sizeof *push, groups);
        if (fine) gpu_batch_stamp(batch, PASS_CONE);
    }

    floret_extent layout = t->plan.draws ? (floret_extent){1, 1} : s->layout;
    floret_extent first = {tile.x / layout.width, tile.y / layout.height};
    push->first_group[0] = (int32_t)first.width;
    push->first_group[1] = (int32_t)first.height;
    floret_extent groups = {divide_up(tile.x + tile.width, layout.width) - first.width,
                            divide_up(tile.y + tile.height, layout.height) - first.height};
    gpu_batch_run(batch, &passes[PASS_TRACE], push, sizeof *push, groups);
    if (fine) gpu_batch_stamp(batch, PASS_TRACE);

    if (passes[PASS_REDUCE].handle)
        record_reduction(batch, &passes[PASS_REDUCE], s, FL_COUNTS, tile.width * tile.height);
}

bool tracer_record(const tracer *t, gpu_batch *batch, const work *w, floret_error *err)
{
    /* A tiny tile has more blocks than pixels. */
    floret_extent canvas = {MAX(w->tile.width, 8), MAX(w->tile.height, 8)};
    if (t->plan.draws && !gpu_batch_reserve_canvas(batch, canvas, err)) return false;
    floret_profile profile = t->plan.settings.profile;
    if (profile != FLORET_PROFILE_OFF) gpu_batch_stamp(batch, PASS_TRACE);
    for (uint32_t i = 0; i < w->samples; i++) {
        struct fl_tile_data push = describe_sample(t, w, w->first_sample + i);
        record_sample(t, batch, w->tile, &push);
    }
    if (profile == FLORET_PROFILE_COARSE) gpu_batch_stamp(batch, PASS_TRACE);
    return true;
}
