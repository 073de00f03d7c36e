// What happens to light between a surface and the eye: fog, shafts of sunlight, glow and halos.
#ifndef FL_SHADING_MEDIUM_GLSL
#define FL_SHADING_MEDIUM_GLSL

#include "core/common.glsl"
#include "core/sample.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "sdf/field.glsl"
#include "shading/atmosphere.glsl"
#include "shading/listed_lights.glsl"
#include "shading/sky.glsl"
#include "trace/bounds.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"
#include "trace/soft_shadow.glsl"

#if FL_HAS_IN_SCATTERING
#include "shading/in_scattering.glsl"
#endif
#if FL_HAS_SURFACE_FOG
#include "shading/surface_fog.glsl"
#endif

vec3 fl_fog_radiance(ivec2 pixel, vec3 direction)
{
    // An environment's details would show through the fog, so it takes the blurred one.
    return fl_has_environment() && !fl_has_backdrop() ? fl_sky_irradiance(direction)
                                                      : fl_background(pixel, direction);
}

// ---- Shafts: single scattering of sunlight towards the eye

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

// The ray to the sun from a place on the camera ray before `end`, which `u` chooses from 0 to 1.
fl_shadow_ray fl_shaft_ray(fl_ray ray, float end, float u, int sample_index)
{
    // A sample of the exponential distribution. The last factor keeps log from zero.
    float t = -fl_air_mean_free_path() * log(1.0 - fl_scattered_part(end) * u * 0.9999);
    float threshold = fl_hit_threshold(ray, t);
    vec3 to_sun = fl_lights().sun_direction;
    return fl_make_shadow_ray(fl_point_on(ray, t), to_sun, threshold, sample_index);
}

// What the air before `end` sends along the camera ray, if the sun is this visible from it.
vec3 fl_shaft_radiance(fl_ray ray, float end, float visibility)
{
    float phase = fl_henyey_greenstein(dot(ray.direction, fl_lights().sun_direction), fl_air_anisotropy);
    return fl_lights().sun_irradiance *
           (fl_medium().shaft_strength * phase * fl_scattered_part(end) * visibility);
}

// The random number for the shafts. It has a dimension of its own however long the path was, so
// that a pixel's samples stay stratified.
float fl_draw_for_shafts(fl_sampler rng)
{
    if (FL_PATH_TRACING) {
        rng = fl_start_sampler(rng.pixel, rng.sample_index);
        rng.dimension_seed = ~rng.dimension_seed;
    }
    return fl_next_2d(rng).x;
}

vec3 fl_light_shafts(fl_sampler rng, fl_ray ray, float end)
{
    // A path's own noise needs so many samples that one place in each is enough.
    const int places = FL_PATH_TRACING ? 1 : 3;
    float u = fl_draw_for_shafts(rng), visibility = 0.0;
    [[dont_unroll]] for (int i = 0; i < places; i++) {
        fl_shadow_ray shadow = fl_shaft_ray(ray, end, (float(i) + u) / places, rng.sample_index);
        visibility += fl_soft_shadow(shadow, fl_sun_shadow_end(shadow), 1.0);
    }
    return fl_shaft_radiance(ray, end, visibility / places);
}

// ---- Glow: a gas that clings to the surface
//
// It has a march of its own from the eye, so that it owes nothing to where the camera ray's steps
// fell. Lengths here are in widths of the glow.

const float fl_glow_reach = 6.0;          // where the gas ends
const float fl_glow_mean_free_path = 6.0; // at its densest
const float fl_opaque_glow = 4.0 * fl_glow_mean_free_path; // by then under 2% gets through
const int fl_max_glow_steps = 128;

bool fl_has_glow()
{
    return FL_HAS_GLOW && fl_medium().glow_slope > 0.0;
}

// Where the camera ray may be in the gas, before `end`.
vec2 fl_glow_span(fl_ray ray, float end)
{
    vec2 span = fl_camera_span(ray, fl_glow_reach * fl_medium().glow_slope);
    return vec2(span.x, min(end, span.y));
}

// Takes the estimate at distance t, adds the gas up to the next point to `gathered`, and moves t
// there.
void fl_glow_step(fl_ray ray, float end, float estimate, inout float t, inout float gathered)
{
    const float min_stride = 0.5;
    estimate = max(estimate, 0.0);
    float width = max(fl_medium().glow_slope * fl_footprint_distance(ray, t), 1e-30); // a divisor
    float stride = min(max(estimate * fl_marching().step_scale, min_stride * width), end - t);
    // The density is (1 - x / 6)^6 at x widths: close to exp(-x), but it ends.
    float falloff = max(1.0 - estimate / (fl_glow_reach * width), 0.0);
    falloff *= falloff * falloff;
    gathered += falloff * falloff * stride / width;
    t += stride;
}

bool fl_glow_goes_on(float t, float end, float gathered)
{
    return t < end && gathered < fl_opaque_glow;
}

vec3 fl_glow_radiance(float gathered)
{
    return fl_medium().glow_radiance * (1.0 - exp(-gathered / fl_glow_mean_free_path));
}

vec3 fl_glow(fl_ray ray, float end)
{
    vec2 span = fl_glow_span(ray, end);
    float t = span.x, gathered = 0.0;
    for (int steps = 0; steps < fl_max_glow_steps && fl_glow_goes_on(t, span.y, gathered); steps++)
        fl_glow_step(ray, span.y, fl_distance(fl_point_on(ray, t), fl_everything), t, gathered);
    if (FL_COUNTING) fl_count_as(FL_WORK_GLOW);
    return fl_glow_radiance(gathered);
}

// ---- Halos: a shining gas round a light
//
// At r halo sizes from the light its density is 1 / (1 + r^2)^2, whose integral along a ray is known.

// That integral from the ray's nearest point to x. `q` is one plus the square of the nearest distance.
float fl_halo_integral(float x, float q)
{
    return 0.5 * (x / (q + x * x) + atan(x * inversesqrt(q)) * inversesqrt(q)) / q;
}

vec3 fl_halos(fl_ray ray, float end)
{
    const float far_out = 1e9, through_centre = 0.5 * fl_pi;
    vec3 origin = fl_from_eye(ray.origin), radiance = vec3(0.0);
    for (int i = 0; i < fl_lights().listed_count; i++) {
        fl_listed_light light = fl_listed(i);
        if (light.halo == 0.0) continue;
        float nearest = dot(light.position - origin, ray.direction);
        float gap = min(length(light.position - origin - ray.direction * nearest) / light.halo_size, far_out);
        vec2 ends = clamp(vec2(-nearest, end - nearest) / light.halo_size, -far_out, far_out);
        float q = 1.0 + gap * gap;
        float share = max(fl_halo_integral(ends.y, q) - fl_halo_integral(ends.x, q), 0.0) / through_centre;
        radiance += light.intensity * light.halo * share * exp(-fl_fog_depth(ray, 0.0, clamp(nearest, 0.0, end)));
    }
    return radiance;
}

// ---- All of it

// Fog hides what lies at this depth behind its own light.
void fl_hide_behind(vec3 fog_radiance, float optical_depth, inout fl_camera_sample traced)
{
    float transmittance = exp(-optical_depth);
    traced.radiance = mix(fog_radiance, traced.radiance, transmittance);
    traced.indirect *= transmittance;
    traced.emission *= transmittance;
}

// The lights that the camera sees. On transparent film they are opaque.
void fl_add_visible_lights(fl_ray ray, float end, inout fl_camera_sample traced)
{
    vec3 radiance = fl_lights_along(ray, end, fl_no_pdf, true);
    if (radiance == vec3(0.0)) return;
    if (!traced.is_hit && FL_HAS_TRANSPARENCY && fl_frame().is_transparent != 0) {
        traced.radiance = traced.emission = vec3(0.0);
        traced.is_hit = true;
    }
    traced.radiance += radiance;
    traced.emission += radiance;
}

// All that needs no ray of its own on the persistent path.
void fl_add_fog_and_lights(fl_sampler rng, fl_ray ray, float depth, inout fl_camera_sample traced)
{
    float density = fl_medium().fog_density, end = traced.is_hit ? depth : fl_huge;
    rng = fl_side_sampler(rng, fl_for_atmosphere);
    if (FL_HAS_ATMOSPHERE) {
        vec2 u = fl_next_2d(rng);
        float optical_depth = fl_cloudy_depth(ray, end, u.x);
#if FL_HAS_MIST
        optical_depth += fl_mist_depth(ray, end, u.y);
#endif
        fl_hide_behind(fl_atmosphere_radiance(ray.direction), optical_depth, traced);
    } else if (density > 0.0 && traced.is_hit) {
        fl_hide_behind(fl_fog_radiance(rng.pixel, ray.direction), density * depth, traced);
    }
#if FL_HAS_SURFACE_FOG
    vec4 fog = fl_surface_fog_along(ray, end, fl_next_2d(rng).x);
    fl_hide_behind(fog.rgb / max(1.0 - fog.w, 1e-9), -log(max(fog.w, 1e-30)), traced);
#endif
#if FL_HAS_IN_SCATTERING
    traced.radiance += fl_in_scattering(rng, ray, depth);
#endif
    if (FL_HAS_HALOS) traced.radiance += fl_halos(ray, end);
    if (FL_HAS_LISTED_LIGHTS) fl_add_visible_lights(ray, end, traced);
}

// The length of the camera ray that lies in the air.
float fl_depth_of(fl_hit hit)
{
    return hit.found ? hit.t : fl_marching().far;
}

// Turns the radiance that sets out along the camera ray into what reaches the eye.
void fl_pass_through_medium(fl_sampler rng, fl_ray ray, float depth, inout fl_camera_sample traced)
{
    fl_add_fog_and_lights(rng, ray, depth, traced);
    if (fl_has_shafts()) traced.radiance += fl_light_shafts(rng, ray, depth);
    if (fl_has_glow()) traced.radiance += fl_glow(ray, depth);
}

#endif
