// The part of counting that needs a pixel's place in the buffers: see core/counting.glsl.
#ifndef FL_PASSES_PIXEL_COUNTS_GLSL
#define FL_PASSES_PIXEL_COUNTS_GLSL

#include "core/common.glsl"
#include "core/counting.glsl"
#include "passes/resources/tile.glsl"
#include "passes/shared_shadows.glsl"
#include "passes/store_layers.glsl"
#include "passes/thread_counts.glsl"

#if FL_COUNTING
#include "passes/resources/count_planes.glsl"

void fl_store_count(int index, uint count) { fl_count_planes[index] = count; }
#else
void fl_store_count(int index, uint count) {}
#endif

// Notes which pixels share the subgroup. Call it before the march, while the lanes are together.
void fl_count_subgroup(ivec2 pixel, int sample_index)
{
#if FL_BALLOTS
    // The subgroup is named after its first pixel, in the 24 bits that a float holds.
    uint name = subgroupMin(uint(pixel.y) * uint(fl_camera().image_size.x) + uint(pixel.x));
    if (sample_index == 0) fl_store_layer(FL_LAYER_LANES, pixel, float(name & 0xffffffu));

    // Count the 32-byte segments of the picture that its lanes store to, from the lowest up.
    const uint none = ~0u, pixels_per_segment = 8u;
    uint mine = uint(fl_band_index(pixel)) / pixels_per_segment, segments = 0u;
    for (uint at = subgroupMin(mine); at != none; at = subgroupMin(mine > at ? mine : none))
        segments++;
    if (subgroupElect()) {
        fl_counts[FL_COUNT_SEGMENTS] = segments;
        fl_counts[FL_COUNT_SUBGROUPS] = 1u;
    }
#endif
}

// Moves the waste to the pixels that idled. Call it with the lanes that took a sample together.
// While they marched, idle lanes were charged to the busy ones. This charges each pixel with the
// steps for which its own lane idled, and with an equal part of the lanes that have no pixel.
void fl_share_out_waste()
{
    uint busy = fl_counts[FL_COUNT_PRIMARY] * FL_COUNT_SCALE + fl_counts[FL_COUNT_LIGHTING];
    uint issued = fl_sum_over_lanes((busy + fl_counts[FL_COUNT_WASTE]) / FL_COUNT_SCALE);
    uint each = uint(float(issued) / float(fl_lanes_where(true)) * FL_COUNT_SCALE + 0.5);
    uint waited = fl_counts[FL_COUNT_BARRIER_WAIT] * FL_COUNT_SCALE;
    fl_counts[FL_COUNT_WASTE] = max(each, busy) - busy + waited;
}

void fl_count_shared_shadow(ivec2 pixel, int sample_index)
{
    fl_counts[FL_COUNT_LIGHTING] += fl_shared_shadow_evaluations(pixel, sample_index);
}

// Leaves the counts of the pixel's new samples in its layers, and in planes for reduce.comp to sum.
void fl_store_counts(ivec2 pixel)
{
    float cone = float(fl_counts[FL_COUNT_CONE]) / FL_COUNT_SCALE;
    float lighting = float(fl_counts[FL_COUNT_LIGHTING]) / FL_COUNT_SCALE;
    float waste = float(fl_counts[FL_COUNT_WASTE]) / FL_COUNT_SCALE;
    float out_of_steps = float(fl_counts[FL_COUNT_OUT_OF_STEPS]);
    fl_update_layer_mean(FL_LAYER_STEPS, pixel, 0, 3, cone);
    fl_update_layer_mean(FL_LAYER_STEPS, pixel, 1, 3, float(fl_counts[FL_COUNT_PRIMARY]));
    fl_update_layer_mean(FL_LAYER_STEPS, pixel, 2, 3, lighting);
    fl_update_layer_mean(FL_LAYER_OUT_OF_STEPS, pixel, 0, 1, out_of_steps);
    fl_update_layer_mean(FL_LAYER_WASTE, pixel, 0, 1, waste);

    ivec2 in_tile = pixel - fl_tile.first_pixel;
    int plane_length = fl_tile.size.x * fl_tile.size.y;
    [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
        fl_store_count(i * plane_length + in_tile.y * fl_tile.size.x + in_tile.x,
                       fl_is_own_pixel(pixel) ? fl_counts[i] : 0u);
}

#endif
