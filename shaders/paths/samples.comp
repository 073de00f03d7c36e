// The `lds` kind of anti-aliasing: one thread a sample. A pixel's samples sit in neighbouring
// lanes, where they branch alike, and are summed in shared memory. With FL_LISTED, the pixels come
// from the list that film/append.comp made: the further samples of `adaptive`.
#include "lib/tracer.glsl"

layout(local_size_x = FL_SAMPLE_THREADS) in;

shared vec4 fl_sampled[FL_SAMPLE_THREADS];
#if FL_COUNTING
shared uint fl_lane_counts[FL_SAMPLE_THREADS][FL_COUNTS];
#endif

// False if there is none for this slot of the group.
bool fl_find_pixel(uint slot, out ivec2 pixel)
{
#if FL_LISTED
    uint group = gl_WorkGroupID.y * FL_LIST_COLUMNS + gl_WorkGroupID.x;
    int entry = int((group * FL_SAMPLE_THREADS >> fl_tile.lane_bits) + slot);
    int index = entry < fl_list.count.x ? fl_listed[entry] : 0;
    pixel = fl_tile.band_first + ivec2(index % fl_tile.band_pitch, index / fl_tile.band_pitch);
    return entry < fl_list.count.x;
#else
    // A Z curve through a patch of 8x8, 8x4, 4x4, 4x2 or 2x2 pixels.
    uvec2 bits = uvec2(slot, slot >> 1), place = (bits & 1u) | (bits >> 1 & 2u) | (bits >> 2 & 4u);
    ivec2 patch_size = ivec2(8) >> (fl_tile.lane_bits + ivec2(0, 1)) / 2;
    pixel = (fl_tile.first_group + ivec2(gl_WorkGroupID.xy)) * patch_size + ivec2(place);
    return fl_in_tile(pixel);
#endif
}

void main()
{
    FL_IF_COUNTING(fl_measure_subgroup(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
    uint thread = gl_LocalInvocationID.x, lanes = 1u << fl_tile.lane_bits;
    fl_later_samples = int(thread & lanes - 1u);
    ivec2 pixel;
    bool has_pixel = fl_find_pixel(thread >> fl_tile.lane_bits, pixel);
    if (has_pixel) {
        fl_sampled[thread] = fl_trace_sample(pixel, FL_READS_BOUNDS != 0 ? fl_stored_span(pixel)
                                                                         : fl_whole_span(pixel));
        FL_IF_COUNTING(fl_lane_counts[thread] = fl_counts);
    }
    barrier();
    if (!has_pixel || fl_later_samples > 0) return;

    // One by one, so that the sum is the same however the samples are cut into dispatches.
    vec4 sum = fl_earlier_sum(pixel);
    for (uint lane = 0u; lane < lanes; lane++)
        sum += fl_sampled[thread + lane];
    fl_store_sum(pixel, sum);
#if FL_COUNTING
    for (uint lane = 1u; lane < lanes; lane++) {
        [[unroll]] for (int i = 0; i < FL_COUNTS; i++)
            fl_counts[i] += fl_lane_counts[thread + lane][i];
    }
    fl_store_counts(pixel);
#endif
}
