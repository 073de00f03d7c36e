// Summing a pixel's samples. A plain frame of one sample neither reads nor writes the sums.
#ifndef FL_PASSES_ACCUMULATE_GLSL
#define FL_PASSES_ACCUMULATE_GLSL

#define FL_WRITES_SUMS // for resources/sums.glsl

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

// Takes the sums of all the pixel's samples so far, and keeps them if a later dispatch needs them.
void fl_keep_sums(ivec2 pixel, fl_pixel_sums sums)
{
    // The noise test reads the sums to decide how much work follows. So with film.noise they are
    // stored even when a benchmark turns stores off.
    vec4 radiance = sums.radiance;
    bool may_store =
        FL_STOPS_AT_NOISE || fl_may_store(floatBitsToUint(radiance.r + radiance.g + radiance.b));
    if (fl_tile.keeps_sum != 0u && may_store) fl_store_sums(fl_band_index(pixel), sums);
}

#endif
