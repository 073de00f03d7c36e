// How far a pixel's mean is from the truth, as its own samples tell.
#ifndef FL_FILM_VARIANCE_GLSL
#define FL_FILM_VARIANCE_GLSL

#include "core/common.glsl"
#include "core/interface/sums.glsl"

// The variance of the mean luminance of `n` independent samples. Floret's are stratified, so their
// true variance is somewhat lower. One sample tells nothing, and gives zero.
float fl_variance_of_mean(vec3 sum, float sum_of_squares, float n)
{
    float mean = fl_luminance(sum) / n;
    return n > 1.0 ? max(sum_of_squares / n - mean * mean, 0.0) / (n - 1.0) : 0.0;
}

float fl_direct_variance(fl_pixel_sums sums)
{
    return fl_variance_of_mean(sums.radiance.rgb - sums.indirect, sums.direct_squared,
                               sums.samples);
}

// One sample has no variance to measure, so its own square stands in: the error in one path's
// indirect light is commonly as large as that light.
float fl_indirect_variance(fl_pixel_sums sums)
{
    if (sums.samples == 1.0) return sums.indirect_squared;
    return fl_variance_of_mean(sums.indirect, sums.indirect_squared, sums.samples);
}

#endif
