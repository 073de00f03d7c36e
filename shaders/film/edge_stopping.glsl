// How much the denoiser takes from a neighbour. Each difference from the pixel is a reason to take
// less, and counts for more as the noise falls. So the filter fades out by itself as samples add
// up.
#ifndef FL_FILM_EDGE_STOPPING_GLSL
#define FL_FILM_EDGE_STOPPING_GLSL

#include "core/common.glsl"
#include "core/interface/denoise.glsl"

// The edge-stopping function of one iteration of the filter, which looks at 3x3 taps.
struct fl_edge_stopping {
    // Before any filtering, a pixel's own variance is too noisy to trust. The first iteration sets
    // this, and uses the mean variance of the taps.
    bool uses_local_variance;
    // The squared signal-to-noise ratio, to this power, multiplies the first three costs.
    float snr_power;
    // What each squared difference costs, as the negative logarithm of a weight.
    float distance_cost; // counted in taps
    float normal_cost;
    float albedo_cost; // as a part of the two albedos' sum
    float light_cost;  // in variances
};

// The costs were fitted by gradient descent, for the least squared error in crops of the
// path-traced gallery at 16 and 64 samples. More iterations, wider ones and a depth guide each
// gained under 0.1 dB.
//
// The columns are: local variance, SNR power, and the costs of distance, normal, albedo and light.
const fl_edge_stopping fl_direct_iteration = fl_edge_stopping(false, 0.5, 0.09, 2.2, 1.0, 0.33);
const fl_edge_stopping fl_indirect_iterations[FL_DENOISE_ITERATIONS] = {
    fl_edge_stopping(true, 1.0 / 3.0, 0.18, 0.75, 0.04, 0.074),
    fl_edge_stopping(false, 1.0 / 3.0, 0.046, 4.5, 1.5, 0.19),
    fl_edge_stopping(false, 1.0 / 3.0, 0.022, 4.9, 4.2, 0.093),
};

// Keeps a division by a variance of zero finite. It is far below any light's.
const float fl_min_variance = 1e-30;

// Returns the factor on fl_guide_cost, which grows as the noise falls. `local` is the mean of the
// taps' light, with their mean variance in w.
float fl_guide_strictness(fl_edge_stopping costs, vec4 local)
{
    float signal = fl_luminance(local.rgb) * fl_luminance(local.rgb) + fl_min_variance;
    const float min_noise = 1e-5; // as a part of the signal, which keeps the ratio finite
    return pow(signal / (local.w + min_noise * signal), costs.snr_power);
}

// Returns the cost of a tap's distance, and of its differences in the guides.
float fl_guide_cost(fl_edge_stopping costs, ivec2 offset, vec3 normal_difference, vec3 albedo,
                    vec3 other_albedo)
{
    vec3 albedo_difference = (albedo - other_albedo) / (albedo + other_albedo);
    return costs.distance_cost * dot(vec2(offset), vec2(offset)) +
           costs.normal_cost * dot(normal_difference, normal_difference) +
           costs.albedo_cost * dot(albedo_difference, albedo_difference);
}

// Light that differs by more than the noise can explain is detail, such as the edge of a shadow.
float fl_light_cost(fl_edge_stopping costs, vec4 light, vec4 other, vec4 local)
{
    vec3 difference = light.rgb - other.rgb;
    float variance = costs.uses_local_variance ? 2.0 * local.w : light.w + other.w;
    variance += fl_min_variance;
    const float max_cost = 100.0; // gives a weight of zero, and keeps the quotient finite
    float cost = costs.light_cost * dot(difference, difference) / 3.0; // the channels' mean
    return min(cost, max_cost * variance) / variance;
}

#endif
