// What happens to light between a surface and the eye. This file applies the plain fog, and puts
// the other effects in their order.
#ifndef FL_SHADING_MEDIUM_GLSL
#define FL_SHADING_MEDIUM_GLSL

#include "core/common.glsl"
#include "core/sample.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/atmosphere.glsl"
#include "shading/glow.glsl"
#include "shading/halos.glsl"
#include "shading/listed_lights.glsl"
#include "shading/shafts.glsl"
#include "shading/sky.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"

#if FL_HAS_IN_SCATTERING
#include "shading/in_scattering.glsl"
#endif
#if FL_HAS_SURFACE_FOG
#include "shading/surface_fog.glsl"
#endif

// Returns the radiance of the plain fog, which fades into the background.
vec3 fl_fog_radiance(ivec2 pixel, vec3 direction)
{
    // An environment's details would show through the fog, so it takes the blurred one.
    return fl_has_environment() && !fl_has_backdrop() ? fl_sky_irradiance(direction)
                                                      : fl_background(pixel, direction);
}

// Puts a layer of fog with this radiance and optical depth in front of the sample.
void fl_composite_fog(vec3 fog_radiance, float optical_depth, inout fl_camera_sample traced)
{
    float transmittance = exp(-optical_depth);
    traced.radiance = mix(fog_radiance, traced.radiance, transmittance);
    traced.indirect *= transmittance;
    traced.emission *= transmittance;
}

// Adds the listed lights that the camera ray meets. On transparent film they count as hits, so that
// they are opaque.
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

// Applies all of the medium except the shafts and the glow. Those two are separate because the path
// `persistent` marches their rays in its pool.
void fl_add_fog_and_lights(fl_sampler rng, fl_ray ray, float depth, inout fl_camera_sample traced)
{
    float density = fl_medium().fog_density, end = traced.is_hit ? depth : fl_huge;
    rng = fl_side_sampler(rng, fl_for_atmosphere);
    if (FL_HAS_ATMOSPHERE) {
        vec2 u = fl_next_2d(rng);
        float optical_depth = fl_cloudy_optical_depth(ray, end, u.x);
#if FL_HAS_MIST
        optical_depth += fl_mist_optical_depth(ray, end, u.y);
#endif
        fl_composite_fog(fl_atmosphere_radiance(ray.direction), optical_depth, traced);
    } else if (density > 0.0 && traced.is_hit) {
        fl_composite_fog(fl_fog_radiance(rng.pixel, ray.direction), density * depth, traced);
    }
#if FL_HAS_SURFACE_FOG
    vec4 fog = fl_surface_fog_along(ray, end, fl_next_2d(rng).x);
    // Turn the gathered light and the transmittance back into a radiance and an optical depth.
    fl_composite_fog(fog.rgb / max(1.0 - fog.w, 1e-9), -log(max(fog.w, 1e-30)), traced);
#endif
#if FL_HAS_IN_SCATTERING
    traced.radiance += fl_in_scattering(rng, ray, depth);
#endif
    if (FL_HAS_HALOS) traced.radiance += fl_halos(ray, end);
    if (FL_HAS_LISTED_LIGHTS) fl_add_visible_lights(ray, end, traced);
}

// Returns the distance to a hit, or the far limit for a miss.
float fl_camera_ray_length(fl_hit hit)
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
