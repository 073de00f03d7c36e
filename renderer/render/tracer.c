#include "render/tracer.h"

#include "passes/sampling.h"

#include <math.h>

_Static_assert(sizeof(struct fl_tile_constants) <= GPU_PUSH_BYTES,
               "the tile fits in push constants");
_Static_assert((int)PASS_CEILING < GPU_MAX_LABELS, "every pass can be timed");
_Static_assert(2 * MAX_SAMPLES_A_SUBMISSION + 4 <= GPU_MAX_STAMPS, "every pass can be timed");
_Static_assert(MAX_SAMPLES_A_SUBMISSION == FL_MAX_SAMPLES, "every sample has a place");

static const uint32_t centre_layers = FLORET_LAYER_BIT(FLORET_LAYER_DEPTH) |
                                      FLORET_LAYER_BIT(FLORET_LAYER_NORMAL) |
                                      FLORET_LAYER_BIT(FLORET_LAYER_POSITION);

static void show_scene(tracer *t, const floret_scene *scene)
{
    const floret_settings *s = &t->plan.settings;
    uniforms_from_scene(scene, (floret_extent){s->width, s->height}, &t->frame);
    for (floret_layer layer = 0; layer < FL_LAYERS; layer++)
        uniforms_set_layer_start(&t->frame, layer, t->band.layer_start[layer]);
}

void tracer_aim(tracer *t, const gpu_device *gpu, const floret_scene *scene, band_needs needs)
{
    t->band = band_shape(gpu, &t->plan, needs);
    show_scene(t, scene);
}

/* The least multiple of both a group's side and a block's. */
static uint32_t grid_step(uint32_t group_side)
{
    uint32_t side = group_side ? group_side : 8, step = side;
    while (step % FL_BLOCK)
        step += side;
    return step;
}

schedule tracer_schedule(const tracer *t)
{
    const floret_settings *s = &t->plan.settings;
    return (schedule){
        .image = {s->width, s->height},
        .region = s->region,
        .samples = t->total_samples,
        .first_look = t->plan.first_look,
        .fixed_tile = s->tile,
        .max_tile = t->band.max_tile,
        .grid = {grid_step(s->layout.width), grid_step(s->layout.height)},
    };
}

void record_reduction(gpu_batch *batch, const gpu_pipeline *reduce, const floret_settings *settings,
                      uint32_t planes, struct fl_reduce_constants where)
{
    uint32_t groups =
        divide_up(where.plane_length, settings->reduce_threads * settings->reduce_items);
    gpu_batch_run(batch, reduce, &where, sizeof where, (VkExtent3D){planes, groups, 1});
}

void record_tally_reset(gpu_batch *batch, const workspace *space)
{
    gpu_batch_clear(batch, &space->buffers[FL_BINDING_COUNTERS], 0,
                    offsetof(struct fl_render_counters, meter_reading));
}

void record_tally_copy(gpu_batch *batch, const workspace *space, const gpu_buffer *to)
{
    gpu_batch_copy(batch, &space->buffers[FL_BINDING_COUNTERS], to,
                   (VkBufferCopy){0, 0, sizeof(struct fl_render_counters)});
}

/* A dispatch takes 1 << lane_bits samples of each pixel. */
static struct fl_tile_constants describe_dispatch(const tracer *t, const work *w, floret_rect tile,
                                                  uint32_t sample, uint32_t lane_bits)
{
    uint32_t end = sample + (1U << lane_bits);
    struct fl_tile_constants push = {
        .first_pixel = {(int32_t)tile.x, (int32_t)tile.y},
        .size = {(int32_t)tile.width, (int32_t)tile.height},
        .band_first_pixel = {(int32_t)w->held.x, (int32_t)w->held.y},
        .band_pitch = (int32_t)t->band.pitch,
        .first_sample = (int32_t)sample,
        .layer_mask = t->band.needs.layers,
        .stores_enabled = !t->skip_stores,
        .keeps_sum = t->band.needs.sums && end < t->total_samples,
        .log2_samples = (int32_t)lane_bits,
        .total_samples = (int32_t)t->total_samples,
    };
    if (sample > 0) push.layer_mask &= ~centre_layers;
    if (!t->develops_each_sample && end != t->total_samples && end != t->plan.first_look)
        push.layer_mask &= ~FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    /* In `adaptive`, this layer is also what marks a pixel for the list. */
    if (t->plan.first_look) push.layer_mask &= ~FLORET_LAYER_BIT(FLORET_LAYER_SAMPLES);
    band_blocks(tile, t->plan.shares_shadows, push.first_block, push.block_count);
    return push;
}

static void record_cones(const tracer *t, gpu_batch *batch, const struct fl_tile_constants *push,
                         uint32_t samples)
{
    uint32_t side = t->plan.draws ? 1 : CONE_GROUP_SIDE;
    VkExtent3D groups = {divide_up((uint32_t)push->block_count[0], side),
                         divide_up((uint32_t)push->block_count[1], side), samples};
    gpu_batch_run(batch, &t->program.passes[PASS_CONE], push, sizeof *push, groups);
    if (t->plan.settings.profile == FLORET_PROFILE_FINE) gpu_batch_stamp(batch, PASS_CONE);
}

static void record_pixels(const tracer *t, gpu_batch *batch, struct fl_tile_constants *push,
                          floret_rect tile)
{
    floret_extent layout = t->plan.draws ? (floret_extent){1, 1} : t->plan.settings.layout;
    if (t->plan.aa == AA_LDS) /* as in passes/samples.comp */
        layout = (floret_extent){8U >> push->log2_samples / 2, 8U >> (push->log2_samples + 1) / 2};
    floret_extent first = {tile.x / layout.width, tile.y / layout.height};
    push->first_group[0] = (int32_t)first.width;
    push->first_group[1] = (int32_t)first.height;
    VkExtent3D groups = {divide_up(tile.x + tile.width, layout.width) - first.width,
                         divide_up(tile.y + tile.height, layout.height) - first.height, 1};
    gpu_batch_run(batch, &t->program.passes[PASS_TRACE], push, sizeof *push, groups);
}

static void record_marking(const tracer *t, gpu_batch *batch, pass_id pass, const work *w,
                           floret_rect area)
{
    struct fl_tile_constants push = describe_dispatch(t, w, area, w->first_sample, 0);
    push.layer_mask |= FLORET_LAYER_BIT(FLORET_LAYER_SAMPLES);
    gpu_batch_run(batch, &t->program.passes[pass], &push, sizeof push,
                  (VkExtent3D){divide_up(area.width, 8), divide_up(area.height, 8), 1});
}

static void record_list(const tracer *t, gpu_batch *batch, const workspace *space, const work *w)
{
    if (w->classifies) record_marking(t, batch, PASS_CLASSIFY, w, w->band);
    struct fl_worklist_header empty = {0};
    for (size_t i = 0; i < COUNT_OF(empty.groups); i++)
        memcpy(empty.groups[i], (int4){FL_WORKLIST_COLUMNS, 0, 1}, sizeof(int4));
    gpu_batch_upload(batch, &space->buffers[FL_BINDING_WORKLIST], &empty, sizeof empty);
    record_marking(t, batch, PASS_APPEND, w, w->tile);
}

/* Samples [first, end), all of which the frame's buffer describes. */
static void record_samples(const tracer *t, gpu_batch *batch, const workspace *space, const work *w,
                           uint32_t first, uint32_t end)
{
    const gpu_pipeline *passes = t->program.passes;
    bool is_listed = t->plan.first_look && first >= t->plan.first_look;
    uint32_t pixels = w->tile.width * w->tile.height, cones_first = first, cones_end = first;
    for (uint32_t sample = first, bits; sample < end; sample += 1U << bits) {
        if (sample == cones_end) {
            cones_first = sample;
            cones_end = is_listed ? end : MIN(sample + t->band.block_layers, end);
        }
        bits = is_listed || t->plan.aa == AA_LDS ? FL_MAX_LOG2_SAMPLES : 0;
        while (bits > 0 && sample + (1U << bits) > cones_end)
            bits--;
        struct fl_tile_constants push = describe_dispatch(t, w, w->tile, sample, bits);
        push.block_layer = (int32_t)(sample - cones_first);
        if (is_listed) {
            if (t->band.needs.counts)
                gpu_batch_clear(batch, &space->buffers[FL_BINDING_COUNT_PLANES], 0,
                                sizeof(uint32_t[FL_COUNTS]) * pixels);
            gpu_batch_run_indirect(batch, &passes[PASS_LISTED], &push, sizeof push,
                                   &space->buffers[FL_BINDING_WORKLIST], bits * sizeof(int4));
        } else {
            if (t->plan.has_cone_pass && sample == cones_first)
                record_cones(t, batch, &push, cones_end - sample);
            record_pixels(t, batch, &push, w->tile);
        }
        if (t->plan.settings.profile == FLORET_PROFILE_FINE) gpu_batch_stamp(batch, PASS_TRACE);
        if (t->band.needs.counts)
            record_reduction(batch, &passes[PASS_REDUCE], &t->plan.settings, FL_COUNTS,
                             (struct fl_reduce_constants){pixels, 0});
    }
}

static void upload_frame(tracer *t, gpu_batch *batch, const workspace *space, uint32_t first,
                         uint32_t end)
{
    if (t->moving) {
        animation_seek(t->moving, t->time + sample_moment(first) * t->shutter_seconds);
        show_scene(t, t->moving);
    }
    uniforms_set_samples(&t->frame, first, end);
    gpu_batch_upload(batch, &space->buffers[FL_BINDING_UNIFORMS], &t->frame,
                     uniforms_bytes(&t->frame));
}

bool tracer_record(tracer *t, gpu_batch *batch, const workspace *space, const work *w,
                   floret_error *err)
{
    /* A tiny tile has more blocks than pixels. */
    floret_extent canvas = {MAX(w->tile.width, 8), MAX(w->tile.height, 8)};
    if (t->plan.draws && !gpu_batch_reserve_canvas(batch, canvas, err)) return false;
    floret_profile profile = t->plan.settings.profile;
    uint32_t together = t->moving ? 1 : w->samples;
    for (uint32_t first = w->first_sample; first < w->first_sample + w->samples;
         first += together) {
        upload_frame(t, batch, space, first, first + together);
        if (first == w->first_sample && profile != FLORET_PROFILE_OFF)
            gpu_batch_stamp(batch, PASS_TRACE);
        if (first == w->first_sample && t->plan.first_look && first >= t->plan.first_look)
            record_list(t, batch, space, w);
        record_samples(t, batch, space, w, first, first + together);
    }
    if (profile == FLORET_PROFILE_COARSE) gpu_batch_stamp(batch, PASS_TRACE);
    return true;
}
