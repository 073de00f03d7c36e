// Summing a pixel's samples. A frame of one sample neither reads nor writes the sums.
#ifndef FL_PASSES_ACCUMULATE_GLSL
#define FL_PASSES_ACCUMULATE_GLSL

#include "passes/resources/sums.glsl"
#include "passes/resources/tile.glsl"

// The sum of the samples before this dispatch's.
vec4 fl_earlier_sum(ivec2 pixel)
{
    return fl_tile.first_sample > 0 ? fl_sums[fl_band_index(pixel)] : vec4(0.0);
}

// Takes the sum of all the pixel's samples so far, keeps it if more may follow, and returns their
// mean.
vec4 fl_accumulate(ivec2 pixel, vec4 sum)
{
    if (fl_tile.keeps_sum != 0u && fl_may_store(floatBitsToUint(sum.r + sum.g + sum.b)))
        fl_sums[fl_band_index(pixel)] = sum;
    return sum / fl_samples_taken();
}

#endif
