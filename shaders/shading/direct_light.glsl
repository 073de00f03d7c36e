// The direct-light integrator: the sun, the lamps and the sky, with soft shadows, ambient occlusion
// in place of bounces, and one reflection in mirrors.
#ifndef FL_SHADING_DIRECT_LIGHT_GLSL
#define FL_SHADING_DIRECT_LIGHT_GLSL

#include "core/common.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "shading/bsdf.glsl"
#include "shading/light.glsl"
#include "shading/material.glsl"
#include "shading/sky.glsl"
#include "trace/ambient_occlusion.glsl"
#include "trace/secondary_ray.glsl"
#include "trace/shared_shadow.glsl"
#include "trace/soft_shadow.glsl"
#include "trace/surface.glsl"

// In place of the length of the camera ray, for a surface that is seen in a mirror.
const float fl_no_depth = -1.0;

struct fl_lit_surface {
    vec3 radiance; // towards the viewer, without what a mirror shows
    fl_bsdf bsdf;
    bool is_mirror;
};

float fl_sun_visibility(fl_sampler rng, float depth, fl_surface surface, fl_incident_light sun)
{
    if (!fl_casts_shadows()) return 1.0;
    fl_shadow_ray shadow =
        fl_make_shadow_ray(surface.point, sun.wi, surface.threshold, rng.sample_index);
    // The blocks' shadows belong to the surfaces that the camera sees directly.
    bool may_share = FL_SHORTCUT_SHARED_SHADOWS && (!FL_HAS_MIRRORS || depth >= 0.0);
    float end, far_clearance = 1.0;
    if (may_share && fl_blend_shared_shadows(rng.pixel, rng.sample_index, depth,
                                             surface.footprint_distance, far_clearance))
        end = min(fl_shadow_handover(surface.footprint_distance, rng.sample_index), sun.distance);
    else
        end = fl_sun_shadow_end(shadow);
    return fl_soft_shadow(shadow, end, far_clearance);
}

// The irradiance over pi from the sky, and from what hides it. That is not black: it is more of the
// same surface, lit in part by the sun, so hollows glow in their own colour.
vec3 fl_ambient_light(vec3 normal, vec3 albedo, float sky_visibility)
{
    // Both numbers set a look, and are not derived.
    const float bounce_efficiency = 0.7; // keeps the series finite for a white surface
    const float sun_on_walls = 0.12;     // their mean cosine and visibility, over pi
    vec3 returned = bounce_efficiency * albedo * (1.0 - sky_visibility);
    vec3 first = fl_sky_irradiance(normal) + sun_on_walls * returned * fl_lights().sun_irradiance;
    // Reflections of reflections form a geometric series.
    return first * sky_visibility / (1.0 - returned);
}

// What the surface reflects of the headlight and the lamps.
vec3 fl_lamp_radiance(fl_bsdf bsdf, fl_surface surface, int sample_index)
{
    vec3 radiance = fl_reflected_radiance(fl_bsdf_eval(bsdf, bsdf.wo), fl_headlight(bsdf.wo), 1.0);
    // The loop stays rolled, so that the lamps share one copy of the estimator.
    [[dont_unroll]] for (int i = 0; i < FL_LAMPS; i++) {
        fl_incident_light lamp = fl_light_centre(fl_first_lamp + i, surface.point);
        if (dot(surface.normal, lamp.wi) > 0.0 && lamp.radiance_over_pdf != vec3(0.0)) {
            fl_shadow_ray shadow =
                fl_make_shadow_ray(surface.point, lamp.wi, surface.threshold, sample_index);
            float visibility = 1.0;
            if (fl_casts_shadows()) visibility = fl_soft_shadow(shadow, lamp.distance, 1.0);
            radiance += fl_reflected_radiance(fl_bsdf_eval(bsdf, lamp.wi), lamp, visibility);
        }
    }
    return radiance;
}

// `depth` is the length of the camera ray, or fl_no_depth.
fl_lit_surface fl_light_surface(fl_sampler rng, float depth, vec3 wo, fl_surface surface)
{
    // March first, so that the material does not take up registers during the loops.
    float sky_visibility = fl_ambient_occlusion(surface);
    fl_incident_light sun = fl_light_centre(fl_sun_light, surface.point);
    float sun_visibility = 0.0;
    if (dot(surface.normal, sun.wi) > 0.0)
        sun_visibility = fl_sun_visibility(rng, depth, surface, sun);

    fl_material material = fl_material_at(surface);
    fl_bsdf bsdf = fl_kelemen_bsdf(material, surface.normal, wo);
    vec3 radiance = fl_reflected_radiance(fl_bsdf_eval(bsdf, sun.wi), sun, sun_visibility);
    radiance += bsdf.diffuse * fl_ambient_light(surface.normal, bsdf.diffuse, sky_visibility);
    if (FL_HAS_LAMPS) {
        // Occlusion dims the lamps too, or the headlight would flatten every hollow.
        const float unoccluded_part = 0.3;
        radiance += fl_lamp_radiance(bsdf, surface, rng.sample_index) *
                    mix(sky_visibility, 1.0, unoccluded_part);
    }
    if (FL_HAS_EMISSION) radiance += material.emission;

    fl_lit_surface lit;
    lit.radiance = radiance;
    lit.bsdf = bsdf;
    lit.is_mirror = material.is_mirror;
    return lit;
}

// One loop lights the surface and then its reflection, so that the program holds one copy of it
// all.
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
        // A mirror in a mirror traces no ray. It shows a blurred sky, of which half is hidden.
        if (bounce > 0) return radiance + throughput * 0.5 * fl_sky_irradiance(ray.direction);

        fl_hit hit = fl_intersect_secondary(ray);
        if (!hit.found) {
            vec3 sky = min(fl_sky_radiance(ray.direction), fl_lights().max_indirect_radiance);
            return radiance + throughput * sky;
        }
        surface = fl_surface_at(ray, hit);
        depth = fl_no_depth;
    }
    return radiance;
}

#endif
