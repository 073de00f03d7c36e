// Rays that leave a surface: for reflections, bounces, and the path tracer's shadows.
#ifndef FL_TRACE_SECONDARY_RAY_GLSL
#define FL_TRACE_SECONDARY_RAY_GLSL

#include "core/common.glsl"
#include "core/sampler.glsl"
#include "core/uniforms.glsl"
#include "trace/bounds.glsl"
#include "trace/interior.glsl"
#include "trace/intersect.glsl"
#include "trace/ray.glsl"
#include "trace/surface.glsl"

// The cone angle of a ray that leaves a diffuse surface, in radians. Finer detail in the incoming
// light could not be seen.
const float fl_diffuse_blur = 3e-3;

int fl_max_secondary_steps()
{
    const int limit = 200; // keeps a path of many rays within lavapipe's loop limit
    return min(fl_marching().max_steps, limit);
}

// Returns the spread of a ray cone whose angle is `blur` radians, or a camera ray's if that is
// wider. A wide ray sees less detail, and so takes fewer steps.
float fl_cone_spread_for(float blur)
{
    return max(blur / fl_marching().hit_slope, 1.0);
}

fl_ray fl_spawn_ray(fl_surface surface, vec3 direction, float blur)
{
    // The ray starts two thresholds out and with half the footprint, so that it does not hit the
    // surface that it leaves.
    fl_ray ray = fl_make_ray(surface.point + surface.normal * (2.0 * surface.threshold), direction);
    ray.cone_offset = 0.5 * surface.footprint_distance;
    ray.cone_spread = fl_cone_spread_for(blur);
    return ray;
}

// As fl_spawn_ray, for a ray that crosses the surface of a solid or is reflected within one.
fl_ray fl_spawn_at_boundary(fl_surface surface, vec3 direction, float blur, bool crosses)
{
    bool is_inside = crosses != surface.is_glass_exit;
    if (crosses) surface.normal = -surface.normal;
    fl_ray ray = fl_spawn_ray(surface, direction, blur);
    if (is_inside) {
        ray.part = fl_glass;
        ray.cone_offset = surface.footprint_distance; // so that the solid keeps its shape
    }
    return ray;
}

// Returns the part of the scene that blocks this sample's shadow rays. They cannot follow a
// refraction, so glass either lets them pass unbent, or stops them with the probability
// light.glass_shadow.
int fl_shadow_part(fl_sampler rng)
{
    if (!FL_HAS_GLASS) return fl_everything;
    rng = fl_side_sampler(rng, fl_for_glass_shadows);
    return fl_next_2d(rng).x < fl_lights().glass_shadow ? fl_everything : fl_opaque;
}

bool fl_is_in_glass(fl_ray ray)
{
    return FL_HAS_GLASS && ray.part == fl_glass;
}

// The span that is worth marching, up to the distance `end`.
vec2 fl_secondary_span(fl_ray ray, float end)
{
    if (fl_is_in_glass(ray)) return vec2(0.0, min(fl_marching().far, end));
    float footprint_distance = fl_footprint_distance(ray, fl_bounds_reach());
    vec2 span = fl_ray_span(ray, fl_estimate_slack * fl_marching().hit_slope * footprint_distance);
    return vec2(span.x, min(span.y, end));
}

// The ray's first hit, at any distance.
fl_hit fl_intersect_secondary(fl_ray ray)
{
    vec2 span = fl_span_above_ground(ray, fl_secondary_span(ray, fl_huge));
    fl_hit marched;
#if FL_HAS_GLASS
    if (fl_is_in_glass(ray))
        marched = fl_march_interior(ray, span.y, fl_max_secondary_steps(), fl_glass);
    else
#endif
        marched = fl_march_scene(ray, span, fl_max_secondary_steps());
    if (FL_COUNTING) fl_count_as(FL_WORK_BOUNCES);
    return fl_first_hit(ray, marched);
}

// Whether the ground lies between a shadow ray's origin and its light, at the distance `end`.
bool fl_ground_occludes(fl_ray ray, float end)
{
    float to_ground = fl_distance_to_ground(ray);
    return FL_HAS_GROUND && to_ground < fl_huge && to_ground <= end;
}

// Whether the ground or the formula blocks a shadow ray before the distance `end`.
bool fl_is_occluded(fl_ray ray, float end)
{
    if (fl_ground_occludes(ray, end)) return true;
    fl_hit hit = fl_march_scene(ray, fl_secondary_span(ray, end), fl_max_secondary_steps());
    if (FL_COUNTING) fl_count_as(FL_WORK_SHADOWS);
    return fl_meets_formula(hit);
}

#endif
