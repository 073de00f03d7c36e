// Shafts of light: sunlight that the air scatters once, towards the eye.
#ifndef FL_SHADING_SHAFTS_GLSL
#define FL_SHADING_SHAFTS_GLSL

#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/atmosphere.glsl"
#include "shading/daylight.glsl"
#include "trace/march.glsl"
#include "trace/soft_shadow.glsl"

bool fl_has_shafts()
{
    return FL_HAS_SHAFTS && fl_medium().shaft_strength > 0.0;
}

// The air thins out beyond the target, so that shafts do not drown in what lies behind them.
float fl_air_mean_free_path()
{
    return 1.5 * fl_camera().target_distance;
}

// The part of the light that the air scatters along this length: one minus its transmittance.
float fl_scattered_part(float end)
{
    return 1.0 - exp(-end / fl_air_mean_free_path());
}

// Returns the ray to the sun from a place on the camera ray before `end`. `u`, from 0 to 1, chooses
// the place.
fl_shadow_ray fl_shaft_ray(fl_ray ray, float end, float u, int sample_index)
{
    // Sample the exponential distribution, cut off at `end`. The 0.9999 keeps log's argument above
    // zero.
    float t = -fl_air_mean_free_path() * log(1.0 - fl_scattered_part(end) * u * 0.9999);
    float threshold = fl_hit_threshold(ray, t);
    vec3 to_sun = fl_lights().sun_direction;
    return fl_make_shadow_ray(fl_point_on(ray, t), to_sun, threshold, sample_index);
}

// Returns the radiance that the air before `end` scatters along the camera ray. `visibility` is the
// sun's mean visibility from that air.
vec3 fl_shaft_radiance(fl_ray ray, float end, float visibility)
{
    float phase =
        fl_henyey_greenstein(dot(ray.direction, fl_lights().sun_direction), fl_air_anisotropy);
    return fl_lights().sun_irradiance *
           (fl_medium().shaft_strength * phase * fl_scattered_part(end) * visibility);
}

// Returns the random number for the shafts. In path tracing it comes from a stream of its own, so
// that it stays stratified over a pixel's samples however long each path was.
float fl_draw_for_shafts(fl_sampler rng)
{
    if (FL_PATH_TRACING) {
        rng = fl_start_sampler(rng.pixel, rng.sample_index);
        rng.dimension_seed = ~rng.dimension_seed;
    }
    return fl_next_2d(rng).x;
}

// Returns the shafts' radiance, with the sun's visibility from a few stratified places on the ray.
vec3 fl_light_shafts(fl_sampler rng, fl_ray ray, float end)
{
    // Path tracing takes so many samples anyway that one place in each is enough.
    const int places = FL_PATH_TRACING ? 1 : 3;
    float u = fl_draw_for_shafts(rng), visibility = 0.0;
    [[dont_unroll]] for (int i = 0; i < places; i++) {
        fl_shadow_ray shadow = fl_shaft_ray(ray, end, (float(i) + u) / places, rng.sample_index);
        visibility += fl_soft_shadow(shadow, fl_sun_shadow_end(shadow), 1.0);
    }
    return fl_shaft_radiance(ray, end, visibility / places);
}

#endif
