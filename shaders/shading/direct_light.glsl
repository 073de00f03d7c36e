// The direct-light integrator: the sun, the lamps and the sky, with soft shadows, ambient occlusion
// in place of bounces, and one reflection in mirrors.
#ifndef FL_SHADING_DIRECT_LIGHT_GLSL
#define FL_SHADING_DIRECT_LIGHT_GLSL

#include "core/common.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/atmosphere.glsl"
#include "shading/bsdf.glsl"
#include "shading/light.glsl"
#include "shading/listed_lights.glsl"
#include "shading/material.glsl"
#include "shading/sky.glsl"
#include "trace/ambient_occlusion.glsl"
#include "trace/secondary_ray.glsl"
#include "trace/shared_shadow.glsl"
#include "trace/soft_shadow.glsl"
#include "trace/surface.glsl"

#if FL_HAS_TRANSLUCENCY
#include "shading/translucency.glsl"
#endif

// Ambient occlusion dims the lamps too, or the headlight would flatten every hollow. This part of
// their light is left even in the deepest crevice.
const float fl_unoccluded_part = 0.3;

// In place of the length of the camera ray, for a surface that is seen in a mirror.
const float fl_no_depth = -1.0;

struct fl_lit_surface {
    vec3 radiance; // towards the viewer, without what a mirror shows
    fl_bsdf bsdf;
    bool is_mirror;
};

fl_shadow_ray fl_shadow_ray_to(fl_incident_light incident, fl_surface surface, fl_sampler rng)
{
    fl_shadow_ray shadow =
        fl_make_shadow_ray(surface.point, incident.wi, surface.threshold, rng.sample_index);
    shadow.ray.part = fl_shadow_part(rng);
    return shadow;
}

// Returns the sun's visibility, from 0 to 1. If the cone pass has traced the far part of the
// shadow, only the near part is marched here.
float fl_sun_visibility(fl_sampler rng, float depth, fl_surface surface, fl_incident_light sun)
{
    if (!fl_casts_shadows()) return 1.0;
    fl_shadow_ray shadow = fl_shadow_ray_to(sun, surface, rng);
    // The blocks' shadows belong to the surfaces that the camera sees directly.
    bool may_share =
        FL_SHORTCUT_SHARED_SHADOWS && (!FL_HAS_MIRRORS || depth >= 0.0) && !surface.is_subsurface;
    float end, far_clearance = 1.0;
    if (may_share && fl_blend_shared_shadows(rng.pixel, rng.sample_index, depth,
                                             surface.footprint_distance, far_clearance))
        end = min(fl_shadow_handover(surface.footprint_distance, rng.sample_index), sun.distance);
    else
        end = fl_sun_shadow_end(shadow);
    return fl_soft_shadow(shadow, end, far_clearance);
}

// Returns the irradiance over pi from the sky, and from the walls that hide it. Those walls are not
// black: they are taken to have the same albedo, and to be lit in part by the sun. So hollows glow
// in their own colour.
vec3 fl_ambient_light(vec3 normal, vec3 albedo, float sky_visibility)
{
    // Both numbers set a look, and are not derived.
    const float bounce_efficiency = 0.7; // keeps the series finite for a white surface
    const float sun_on_walls = 0.12;     // the walls' mean cosine times visibility, over pi
    vec3 returned = bounce_efficiency * albedo * (1.0 - sky_visibility);
    vec3 first =
        fl_ambient_irradiance(normal) + sun_on_walls * returned * fl_lights().sun_irradiance;
    // Reflections of reflections form a geometric series.
    return first * sky_visibility / (1.0 - returned);
}

// Returns the radiance that the surface reflects from the headlight and the lamps.
vec3 fl_lamp_radiance(fl_bsdf bsdf, fl_surface surface, fl_sampler rng)
{
    vec3 radiance = fl_reflected_radiance(fl_bsdf_eval(bsdf, bsdf.wo), fl_headlight(bsdf.wo), 1.0);
    if (surface.is_subsurface) radiance = vec3(0.0);
    // The loop stays rolled, so that the lamps share one copy of the estimator.
    [[dont_unroll]] for (int i = 0; i < FL_LAMPS; i++) {
        fl_incident_light lamp = fl_light_centre(fl_first_lamp + i, surface.point);
        if (dot(surface.normal, lamp.wi) > 0.0 && lamp.radiance_over_pdf != vec3(0.0)) {
            fl_shadow_ray shadow = fl_shadow_ray_to(lamp, surface, rng);
            float visibility = 1.0;
            if (fl_casts_shadows()) visibility = fl_soft_shadow(shadow, lamp.distance, 1.0);
            radiance += fl_reflected_radiance(fl_bsdf_eval(bsdf, lamp.wi), lamp, visibility);
        }
    }
    return radiance;
}

// Whether the surface shows the listed lights by its mirror's ray, and not as highlights.
bool fl_mirrors_lights(fl_bsdf bsdf)
{
    return FL_HAS_LISTED_LIGHTS && bsdf.specular != vec3(0.0) && bsdf.alpha < fl_sharp_alpha;
}

// Returns the radiance that the surface reflects from the listed lights. Up to max_rays lights get
// a shadow ray each. A longer list is divided into that many parts, and one light of each is chosen
// at random.
vec3 fl_listed_radiance(fl_bsdf bsdf, fl_surface surface, fl_sampler rng, float sky_visibility)
{
    const int max_rays = 8;
    int rays = min(fl_lights().listed_count, max_rays);
    vec3 point = fl_from_eye(surface.point), radiance = vec3(0.0);
    [[dont_unroll]] for (int i = 0; i < rays; i++) {
        fl_listed_light light = fl_choose_light(i, rays, point, bsdf.normal, fl_next_2d(rng));
        vec2 u = fl_next_2d(rng);
        // A ball lights from its centre, which has no noise. Only its shadow takes a random point.
        fl_incident_light sampled = fl_listed_sample(light, point, u);
        fl_incident_light incident =
            light.type == FL_AREA_LIGHT
                ? sampled
                : fl_as_delta_light(light, fl_to_centre(light, point), light.radius);
        if (dot(surface.normal, incident.wi) <= 0.0 || incident.radiance_over_pdf == vec3(0.0))
            continue;
        fl_shadow_ray shadow = fl_shadow_ray_to(sampled, surface, rng);
        float weight =
            light.type == FL_SUN_LIGHT ? 1.0 : mix(sky_visibility, 1.0, fl_unoccluded_part);
        if (fl_casts_shadows())
            weight *=
                fl_soft_shadow(shadow, min(incident.distance, fl_sun_shadow_end(shadow)), 1.0);
        // A light that the mirror's ray will find must not also make a highlight.
        fl_bsdf lit = bsdf;
        if (fl_mirrors_lights(bsdf) && light.radius > 0.0) lit.f0 = vec3(0.0);
        radiance += fl_reflected_radiance(fl_bsdf_eval(lit, incident.wi), incident, weight);
    }
    return radiance;
}

// Lights one surface, as seen from `wo`. `depth` is the length of the camera ray, or fl_no_depth.
fl_lit_surface fl_light_surface(fl_sampler rng, float depth, vec3 wo, fl_surface surface)
{
    vec3 passed = vec3(1.0);
#if FL_HAS_TRANSLUCENCY
    passed = fl_scatter_subsurface(rng, surface, wo);
#endif
    // March first, so that the material does not take up registers during the loops.
    float sky_visibility = fl_ambient_occlusion(surface);
    fl_incident_light sun = fl_light_centre(fl_sun_light, surface.point);
    float sun_visibility = 0.0;
    if (dot(surface.normal, sun.wi) > 0.0)
        sun_visibility = fl_sun_visibility(rng, depth, surface, sun);

    fl_material material = fl_material_at(surface);
    fl_bsdf bsdf = fl_kelemen_bsdf(material, wo);
    vec3 radiance = fl_reflected_radiance(fl_bsdf_eval(bsdf, sun.wi), sun, sun_visibility);
    radiance += bsdf.diffuse * fl_ambient_light(bsdf.normal, bsdf.diffuse, sky_visibility);
    if (FL_HAS_LAMPS)
        radiance +=
            fl_lamp_radiance(bsdf, surface, rng) * mix(sky_visibility, 1.0, fl_unoccluded_part);
#if FL_HAS_LISTED_LIGHTS
    radiance += fl_listed_radiance(bsdf, surface, rng, sky_visibility);
#endif
    if (FL_HAS_EMISSION) radiance += material.emission;

    fl_lit_surface lit;
    lit.radiance = radiance * passed;
    lit.bsdf = bsdf;
    lit.is_mirror = material.is_mirror;
    return lit;
}

// Returns the radiance that a mirrored or refracted ray gathers before `hit`, times `throughput`:
// that of lights, of fog, and of the sky for a miss. It also multiplies `throughput` by the fog's
// transmittance.
vec3 fl_specular_ray_radiance(fl_ray ray, fl_hit hit, bool sees_lights, inout vec3 throughput)
{
    vec3 radiance = vec3(0.0);
    if (sees_lights)
        radiance = throughput * fl_lights_along(ray, fl_distance_to_hit(hit), fl_no_pdf, false);
    if (FL_HAS_ATMOSPHERE && !fl_is_in_glass(ray)) radiance += fl_fog_along(ray, hit, throughput);
    if (!hit.found)
        radiance +=
            throughput * min(fl_sky_radiance(ray.direction), fl_lights().max_indirect_radiance);
    return radiance;
}

// A mirror in a mirror traces no ray. It shows a blurred sky, of which half is hidden.
vec3 fl_guessed_reflection(vec3 direction)
{
    return 0.5 * fl_sky_irradiance(direction);
}

// Returns the radiance along a camera ray that hit `surface`, with one reflection. One loop lights
// both surfaces, so that the program holds only one copy of the lighting.
vec3 fl_light_with_reflection(inout fl_sampler rng, fl_ray ray, float depth, fl_surface surface)
{
    vec3 radiance = vec3(0.0), throughput = vec3(1.0);
    [[dont_unroll]] for (int bounce = 0; bounce < 2; bounce++) {
        fl_lit_surface lit = fl_light_surface(rng, depth, -ray.direction, surface);
        radiance += throughput * lit.radiance;
        if (!lit.is_mirror) break;

        fl_scattered scattered = fl_bsdf_sample(lit.bsdf, 0.0, fl_next_2d(rng));
        throughput *= scattered.weight;
        ray = fl_spawn_ray(surface, scattered.wi, 0.0);
        if (bounce > 0) return radiance + throughput * fl_guessed_reflection(ray.direction);

        fl_hit hit = fl_intersect_secondary(ray);
        radiance += fl_specular_ray_radiance(ray, hit, fl_mirrors_lights(lit.bsdf), throughput);
        if (!hit.found) break;
        surface = fl_surface_at(ray, hit);
        depth = fl_no_depth;
    }
    return radiance;
}

#endif
