// One sample of one pixel, from the camera ray to its radiance. Start reading the tracer here.
#ifndef FL_SHADING_CAMERA_SAMPLE_GLSL
#define FL_SHADING_CAMERA_SAMPLE_GLSL

#include "core/counting.glsl"
#include "core/diagnostics.glsl"
#include "core/sample.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "shading/integrator.glsl"
#include "shading/medium.glsl"
#include "shading/sky.glsl"
#include "trace/camera.glsl"
#include "trace/intersect.glsl"
#include "trace/surface.glsl"

#if FL_HAS_SHADOW_CATCHER
#include "shading/shadow_catcher.glsl"
#endif

// passes/pixel.glsl defines this. The geometry is handed over as soon as it is known, and not
// returned, so that it does not take up registers while the surface is lit.
void fl_store_geometry(ivec2 pixel, int sample_index, float depth, vec3 normal, vec3 position,
                       int object);

void fl_report_camera_hit(ivec2 pixel, fl_hit hit)
{
    if (FL_COUNTING) fl_count_camera_ray(hit.found, hit.out_of_steps);
    if (hit.out_of_steps) fl_report_out_of_steps(pixel);
    if (hit.is_nan) fl_report_nan_estimate(pixel);
    if (hit.found && !hit.on_ground) fl_report_formula_hit();
}

// Whether a camera ray's hit has a surface to light. A shadow catcher has none.
bool fl_has_surface_to_light(fl_hit hit)
{
    return hit.found && !(FL_HAS_SHADOW_CATCHER && hit.on_ground && fl_ground().is_catcher != 0);
}

// Stores the geometry layers of a camera ray that has no surface to light, and returns its sample.
fl_camera_sample fl_record_miss(fl_sampler rng, fl_ray ray, fl_hit hit)
{
    float infinity = uintBitsToFloat(fl_infinity_bits);
    fl_store_geometry(rng.pixel, rng.sample_index, infinity, vec3(0.0), vec3(0.0), 0);
    fl_camera_sample traced = fl_missed_sample(fl_background(rng.pixel, ray.direction));
    if (FL_HAS_DAYLIGHT) traced.emission = fl_sun_disc(ray.direction);
    if (FL_HAS_DAYLIGHT) traced.radiance += traced.emission;
#if FL_HAS_SHADOW_CATCHER
    if (hit.found) traced.matte = fl_caught_shadow(rng, ray, hit.t);
    traced.radiance *= 1.0 - traced.matte;
#endif
    return traced;
}

// Stores the geometry layers of a camera ray that hit this surface, and returns its sample with no
// radiance yet.
fl_camera_sample fl_record_surface(fl_sampler rng, float depth, fl_surface surface)
{
    fl_store_geometry(rng.pixel, rng.sample_index, depth, surface.normal, vec3(surface.point),
                      surface.on_ground ? -1 : surface.object + 1);
    fl_camera_sample traced = fl_missed_sample(vec3(0.0));
    traced.is_hit = true;
    if (FL_SUMS_GUIDES) {
        fl_material material = fl_material_at(surface);
        traced.albedo = fl_apparent_albedo(material);
        traced.normal = material.normal;
        traced.emission = material.emission;
    }
    return traced;
}

// Returns the sample of a camera ray that has been marched: it lights the hit, or takes the
// background, and then applies the medium.
fl_camera_sample fl_shade_camera_ray(fl_sampler rng, fl_ray ray, fl_hit hit)
{
    fl_report_camera_hit(rng.pixel, hit);
    fl_camera_sample traced;
    if (fl_has_surface_to_light(hit)) {
        fl_surface surface = fl_surface_at(ray, hit);
        traced = fl_record_surface(rng, hit.t, surface);
        traced.radiance = fl_integrate(rng, ray, hit.t, surface, traced.indirect);
    } else {
        traced = fl_record_miss(rng, ray, hit);
    }
    fl_pass_through_medium(rng, ray, fl_camera_ray_length(hit), traced);
    return traced;
}

// Traces one sample of a pixel. The camera ray looks for the formula's surface only within `span`.
fl_camera_sample fl_trace_camera_sample(ivec2 pixel, int sample_index, vec2 span)
{
    fl_ray ray = fl_pixel_ray(pixel, sample_index);
    fl_hit hit = fl_intersect(ray, span, fl_marching().max_steps);
    if (FL_COUNTING) fl_count_as(FL_WORK_PRIMARY);
    return fl_shade_camera_ray(fl_start_sampler(pixel, sample_index), ray, hit);
}

#endif
