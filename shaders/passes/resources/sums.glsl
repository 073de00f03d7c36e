// For each pixel of the band, the sums of its samples so far.
#ifndef FL_PASSES_RESOURCES_SUMS_GLSL
#define FL_PASSES_RESOURCES_SUMS_GLSL

#include "core/common.glsl"
#include "core/interface/sums.glsl"

// In `persistent`, a thread reads what another of its workgroup wrote in the same dispatch.
#if FL_POOLS_SAMPLES
#define FL_SUMS_COHERENCE coherent
#else
#define FL_SUMS_COHERENCE
#endif

// It holds an fl_pixel_sums for each pixel, or without guides only that struct's first member. As
// whole vectors they move with fewer loads and stores than member by member.
layout(binding = FL_BINDING_SUMS) restrict FL_SUMS_COHERENCE FL_ACCESS_SUMS buffer fl_sum_buffer {
    vec4 fl_sums[];
};

const int fl_sum_rows = FL_SUMS_EMISSION ? 5 : FL_SUMS_GUIDES ? 4 : 1;

// `index` is the pixel's in the band. Sums that are not stored come back as zero.
fl_pixel_sums fl_load_sums(int index)
{
    vec4 rows[5] = {vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0)};
    [[unroll]] for (int i = 0; i < fl_sum_rows; i++)
        rows[i] = fl_sums[fl_sum_rows * index + i];
    return fl_pixel_sums(rows[0], rows[1].xyz, rows[1].w, rows[2].xyz, rows[2].w, rows[3].xyz,
                         rows[3].w, rows[4].xyz);
}

// A pass that only reads the sums has no use for this, and could not compile it.
#ifdef FL_WRITES_SUMS
void fl_store_sums(int index, fl_pixel_sums sums)
{
    vec4 rows[] = {sums.radiance, vec4(sums.indirect, sums.samples),
                   vec4(sums.albedo, sums.direct_squared),
                   vec4(sums.normal, sums.indirect_squared), vec4(sums.emission, 0.0)};
    [[unroll]] for (int i = 0; i < fl_sum_rows; i++)
        fl_sums[fl_sum_rows * index + i] = rows[i];
}
#endif

#endif
