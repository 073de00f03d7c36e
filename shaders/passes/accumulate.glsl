// Summing a pixel's samples. A plain frame of one sample neither reads nor writes the sums.
#ifndef FL_PASSES_ACCUMULATE_GLSL
#define FL_PASSES_ACCUMULATE_GLSL

#include "film/contribution.glsl"
#include "passes/resources/sums.glsl"
#include "passes/resources/tile.glsl"

// The sums of the pixel's samples before this one. They must have been stored.
fl_pixel_sums fl_sums_before(ivec2 pixel, int sample_index)
{
    fl_pixel_sums sums = fl_zero_sums();
    if (sample_index > 0) sums = fl_load_sums(fl_band_index(pixel));
    return sums;
}

void fl_store_sums(ivec2 pixel, fl_pixel_sums sums)
{
    vec4 rows[] = {sums.radiance, vec4(sums.indirect, sums.samples),
                   vec4(sums.albedo, sums.direct_squared),
                   vec4(sums.normal, sums.indirect_squared)};
    [[unroll]] for (int i = 0; i < fl_sum_rows; i++)
        fl_sums[fl_sum_rows * fl_band_index(pixel) + i] = rows[i];
}

// Takes the sums of all the pixel's samples so far, and keeps them if a later dispatch needs them.
void fl_keep_sums(ivec2 pixel, fl_pixel_sums sums)
{
    vec4 radiance = sums.radiance;
    if (fl_tile.keeps_sum != 0u &&
        fl_may_store(floatBitsToUint(radiance.r + radiance.g + radiance.b)))
        fl_store_sums(pixel, sums);
}

#endif
