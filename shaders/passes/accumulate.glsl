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
#if FL_SUMS_GUIDES
    if (sample_index > 0) sums = fl_sums[fl_band_index(pixel)];
#else
    if (sample_index > 0) sums.radiance = fl_sums[fl_band_index(pixel)];
#endif
    return sums;
}

void fl_store_sums(ivec2 pixel, fl_pixel_sums sums)
{
#if FL_SUMS_GUIDES
    fl_sums[fl_band_index(pixel)] = sums;
#else
    fl_sums[fl_band_index(pixel)] = sums.radiance;
#endif
}

// Takes the sums of all the pixel's samples so far, and keeps them if a later dispatch needs them.
void fl_keep_sums(ivec2 pixel, fl_pixel_sums sums)
{
    vec4 radiance = sums.radiance;
    if (fl_tile.keeps_sum != 0u && fl_may_store(floatBitsToUint(radiance.r + radiance.g + radiance.b)))
        fl_store_sums(pixel, sums);
}

#endif
