// What happens to light between a surface and the eye: fog, shafts of sunlight, and glow.
#ifndef FL_SHADING_MEDIUM_GLSL
#define FL_SHADING_MEDIUM_GLSL

#include "core/common.glsl"
#include "core/sample.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "shading/sky.glsl"
#include "trace/bounds.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"
#include "trace/soft_shadow.glsl"

vec3 fl_fog_radiance(ivec2 pixel, vec3 direction)
{
    // An environment's details would show through the fog, so it takes the blurred one.
    return fl_has_environment() && !fl_has_backdrop() ? fl_sky_irradiance(direction)
                                                      : fl_background(pixel, direction);
}

// Henyey and Greenstein's phase function, for the cosine of the angle by which light turns.
float fl_phase_function(float cosine)
{
    const float g = 0.45; // the mean cosine: more light goes on than turns back
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * fl_pi * base * sqrt(base));
}

// Single scattering of sunlight towards the eye, from a few random places on the ray up to `end`.
vec3 fl_light_shafts(inout fl_sampler rng, fl_ray ray, float end)
{
    const int places = 3;
    // The air thins out beyond the target, so that shafts do not drown in what lies behind them.
    float mean_free_path = 1.5 * fl_camera().target_distance;
    float scattered_part = 1.0 - exp(-end / mean_free_path);
    vec3 to_sun = fl_lights().sun_direction;
    float u = fl_next_2d(rng).x, visibility = 0.0;
    [[dont_unroll]] for (int i = 0; i < places; i++) {
        // Stratified samples of the exponential distribution. The last factor keeps log from zero.
        float t = -mean_free_path * log(1.0 - scattered_part * (float(i) + u) / places * 0.9999);
        float threshold = fl_marching().hit_slope * fl_footprint_distance(ray, t);
        fl_shadow_ray shadow =
            fl_make_shadow_ray(fl_point_on(ray, t), to_sun, threshold, rng.sample_index);
        visibility += fl_soft_shadow(shadow, fl_sun_shadow_end(shadow), 1.0);
    }
    float phase = fl_phase_function(dot(ray.direction, to_sun));
    return fl_lights().sun_irradiance *
           (fl_medium().shaft_strength * phase * scattered_part * visibility / places);
}

// Glow is a gas that clings to the surface, and this is its opacity up to `end`. It has a march of
// its own from the eye, so that it owes nothing to where the camera ray's steps fell.
float fl_glow_opacity(fl_ray ray, float end)
{
    const float reach = 6.0;               // where the gas ends, in widths from the surface
    const float min_stride = 0.5;          // in widths
    const float mean_free_path = 6.0;      // in widths, at the gas's densest
    const float opaque = 4.0 * mean_free_path; // by then under 2% gets through
    const int max_steps = 128;
    float glow_slope = fl_medium().glow_slope;
    vec2 span = fl_camera_span(ray, reach * glow_slope);
    end = min(end, span.y);
    float t = span.x, gathered = 0.0;
    for (int steps = 0; steps < max_steps && t < end && gathered < opaque; steps++) {
        float estimate = max(fl_distance(fl_point_on(ray, t)), 0.0);
        float width = max(glow_slope * fl_footprint_distance(ray, t), 1e-30); // it is a divisor
        float stride = min(max(estimate * fl_marching().step_scale, min_stride * width), end - t);
        // The density is (1 - x / 6)^6 at x widths: close to exp(-x), but it ends.
        float falloff = max(1.0 - estimate / (reach * width), 0.0);
        falloff *= falloff * falloff;
        gathered += falloff * falloff * stride / width;
        t += stride;
    }
    return 1.0 - exp(-gathered / mean_free_path);
}

// Turns the radiance that sets out along the camera ray into what reaches the eye.
void fl_pass_through_medium(inout fl_sampler rng, fl_ray ray, fl_hit hit, inout fl_camera_sample traced)
{
    fl_medium_uniforms medium = fl_medium();
    if (medium.fog_density > 0.0 && hit.found) {
        float transmittance = exp(-medium.fog_density * hit.t);
        traced.radiance = mix(fl_fog_radiance(rng.pixel, ray.direction), traced.radiance, transmittance);
        traced.indirect *= transmittance;
    }
    float end = hit.found ? hit.t : fl_marching().far;
    if (FL_HAS_SHAFTS && medium.shaft_strength > 0.0) traced.radiance += fl_light_shafts(rng, ray, end);
    if (FL_HAS_GLOW && medium.glow_slope > 0.0)
        traced.radiance += medium.glow_radiance * fl_glow_opacity(ray, end);
}

#endif
