// Rays that leave a surface: for reflections, bounces, and the path tracer's shadows.
#ifndef FL_TRACE_SECONDARY_RAY_GLSL
#define FL_TRACE_SECONDARY_RAY_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "trace/bounds.glsl"
#include "trace/intersect.glsl"
#include "trace/ray.glsl"
#include "trace/surface.glsl"

int fl_max_secondary_steps()
{
    const int limit = 200; // keeps a path of many rays within lavapipe's loop limit
    return min(fl_marching().max_steps, limit);
}

// `blur` is the least angle of the ray's cone, in radians. A wide ray sees less detail, and is
// quick.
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

// The span that is worth marching, up to the distance `end`.
vec2 fl_secondary_span(fl_ray ray, float end)
{
    float footprint_distance = fl_footprint_distance(ray, fl_bounds_reach());
    vec2 span = fl_ray_span(ray, fl_estimate_slack * fl_marching().hit_slope * footprint_distance);
    return vec2(span.x, min(span.y, end));
}

// The ray's first hit, at any distance.
fl_hit fl_intersect_secondary(fl_ray ray)
{
    fl_hit hit = fl_intersect(ray, fl_secondary_span(ray, fl_huge), fl_max_secondary_steps());
    if (FL_COUNTING) fl_count_as(FL_WORK_BOUNCES);
    return hit;
}

// Whether the ground lies between a shadow ray's origin and its light, at the distance `end`.
bool fl_ground_occludes(fl_ray ray, float end)
{
    float to_ground = fl_distance_to_ground(ray);
    return FL_HAS_GROUND && to_ground < fl_huge && to_ground <= end;
}

// Whether anything does.
bool fl_is_occluded(fl_ray ray, float end)
{
    if (fl_ground_occludes(ray, end)) return true;
    fl_hit hit = fl_march_scene(ray, fl_secondary_span(ray, end), fl_max_secondary_steps());
    if (FL_COUNTING) fl_count_as(FL_WORK_SHADOWS);
    return fl_meets_formula(hit);
}

#endif
