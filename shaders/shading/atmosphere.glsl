// Fog that has a colour, a height and clouds, and mist that clings to surfaces. Unlike the plain
// fog of medium.glsl, it does not change colour at the horizon, and it also hides the sky.
#ifndef FL_SHADING_ATMOSPHERE_GLSL
#define FL_SHADING_ATMOSPHERE_GLSL

#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "sdf/noise.glsl"
#include "shading/sky.glsl"
#include "trace/intersect.glsl"

// The air's `g` in the Henyey-Greenstein phase function. It is positive, so more light is scattered
// forwards than back.
const float fl_air_anisotropy = 0.45;

// Fog without a colour of its own has that of the sky's horizon, and so fades into the sky.
vec3 fl_atmosphere_radiance(vec3 direction)
{
    if (fl_medium().fog_radiance != vec3(0.0)) return fl_medium().fog_radiance;
    if (fl_has_environment()) return fl_sky_irradiance(direction);
    if (fl_has_daylight()) return fl_daylight_at(0.0, dot(direction, fl_lights().sun_direction));
    return fl_sky().horizon;
}

// The fog's density at a point of a ray, over fog_density and without the clouds.
float fl_fog_profile(fl_ray ray, float t)
{
    const float max_exponent = 20.0; // far below its base, the fog is opaque anyway
    float height = fl_medium().eye_height + dot(fl_from_eye(ray.origin), fl_sky().up) +
                   t * dot(ray.direction, fl_sky().up);
    return exp(min(-height * fl_medium().fog_falloff, max_exponent));
}

// Returns the optical depth of the fog from `start` to `end`, without the clouds. The density is
// exponential along the ray, so its integral has a closed form.
float fl_fog_optical_depth(fl_ray ray, float start, float end)
{
    end = max(min(end, fl_medium().fog_reach), start);
    float first = fl_fog_profile(ray, start), last = fl_fog_profile(ray, end);
    float exponent = dot(ray.direction, fl_sky().up) * fl_medium().fog_falloff * (end - start);
    // The mean of the profile. Along a nearly level ray the quotient would be 0 / 0. The max() is
    // for a profile that max_exponent has capped.
    float mean = abs(exponent) > 1e-3 ? max((first - last) / exponent, min(first, last)) : first;
    return fl_medium().fog_density * mean * (end - start);
}

// The clouds' factor on a density. Its mean is about one.
float fl_clouds(fl_ray ray, float t)
{
    const float contrast = 3.0; // at which about a fifth of the air is clear
    fl_medium_uniforms medium = fl_medium();
    if (!FL_HAS_CLOUDS) return 1.0;
    vec3 from_eye = fl_from_eye(ray.origin) + ray.direction * t;
    float noise = fl_fbm(medium.cloud_offset + from_eye / medium.cloud_size);
    return max(1.0 + contrast * medium.cloudiness * noise, 0.0);
}

// Returns the optical depth up to `end` with the clouds, by stratified sampling: `u` places one
// point in each stratum. Beyond three times the target's distance, the clouds are taken to even
// out.
float fl_cloudy_optical_depth(fl_ray ray, float end, float u)
{
    if (!FL_HAS_CLOUDS) return fl_fog_optical_depth(ray, 0.0, end);
    const int strata = 8;
    float near = min(end, 3.0 * fl_camera().target_distance), stride = near / strata;
    float depth = fl_fog_optical_depth(ray, near, end);
    [[dont_unroll]] for (int i = 0; i < strata; i++) {
        float start = float(i) * stride;
        depth +=
            fl_fog_optical_depth(ray, start, start + stride) * fl_clouds(ray, start + u * stride);
    }
    return depth;
}

// Returns the mist's optical depth up to `end`, from a march of its own. `u` is a random number
// from 0 to 1. A height here is the distance from the nearest surface, in units of mist_size, and
// the density is exp(-height).
float fl_mist_optical_depth(fl_ray ray, float end, float u)
{
    const float reach = 8.0;        // the height above which the mist is ignored
    const float opaque_depth = 5.0; // at which 0.7% of the light gets through
    const float stride_per_estimate = 0.7, stride_per_distance = 0.03;
    const int max_steps = 128;
    float size = fl_medium().mist_size, t = 0.0, stride = 0.0, last_height = 0.0, depth = 0.0;
    end = min(end, fl_marching().far);
    for (int steps = 0; steps < max_steps && depth < opaque_depth; steps++) {
        fl_real3 point = fl_point_on(ray, t);
        float estimate = max(fl_distance(point, fl_everything), 0.0);
        float to_ground = fl_height_above_ground(point);
        if (to_ground >= 0.0) estimate = min(estimate, to_ground);
        // The mean density since the last point, if the height has changed evenly.
        float height = estimate / size, rise = height - last_height;
        float mean = abs(rise) > 0.01 ? (exp(-last_height) - exp(-height)) / rise : exp(-height);
        if (min(height, last_height) < reach)
            depth += fl_medium().mist * mean * fl_clouds(ray, t - u * stride) * stride / size;
        if (t >= end) break;
        // Strides grow with the distance, so that the steps last to the horizon. The first one is
        // cut short at random, or the steps would show as bands.
        stride = max(stride_per_estimate * estimate, max(size, stride_per_distance * t)) *
                 (steps == 0 ? u : 1.0);
        stride = min(stride, end - t);
        t += stride;
        last_height = height;
    }
    if (FL_COUNTING) fl_count_as(FL_WORK_GLOW);
    return depth;
}

// Returns the distance to a hit, or fl_huge for a miss.
float fl_distance_to_hit(fl_hit hit)
{
    return hit.found ? hit.t : fl_huge;
}

// Applies the fog to a ray from a mirror or through glass, which would otherwise show a clear
// horizon. Returns the fog's radiance times `throughput`, and multiplies `throughput` by the fog's
// transmittance.
vec3 fl_fog_along(fl_ray ray, fl_hit hit, inout vec3 throughput)
{
    if (!FL_HAS_ATMOSPHERE) return vec3(0.0);
    float transmittance = exp(-fl_fog_optical_depth(ray, 0.0, fl_distance_to_hit(hit)));
    vec3 radiance = throughput * fl_atmosphere_radiance(ray.direction) * (1.0 - transmittance);
    throughput *= transmittance;
    return radiance;
}

#endif
