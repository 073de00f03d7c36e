// Rays that leave a surface: for reflections, bounces, and the path tracer's shadows.
#ifndef FL_TRACE_SECONDARY_RAY_GLSL
#define FL_TRACE_SECONDARY_RAY_GLSL

#include "core/uniforms.glsl"
#include "trace/bounds.glsl"
#include "trace/intersect.glsl"
#include "trace/ray.glsl"
#include "trace/surface.glsl"

// This keeps a path of many rays within lavapipe's loop limit.
const int fl_max_secondary_steps = 200;

// `blur` is the least angle of the ray's cone, in radians. A wide ray sees less detail, and is
// quick.
fl_ray fl_spawn_ray(fl_surface surface, vec3 direction, float blur)
{
    // The ray starts two thresholds out and with half the footprint, so that it does not hit the
    // surface that it leaves.
    fl_ray ray = fl_make_ray(surface.point + surface.normal * (2.0 * surface.threshold), direction);
    ray.cone_offset = 0.5 * surface.footprint_distance;
    ray.cone_spread = max(blur / fl_marching().hit_slope, 1.0);
    return ray;
}

// Looks for a hit up to the distance `end`.
fl_hit fl_intersect_secondary(fl_ray ray, float end)
{
    float footprint_distance = fl_footprint_distance(ray, fl_bounds_reach());
    vec2 span = fl_ray_span(ray, fl_estimate_slack * fl_marching().hit_slope * footprint_distance);
    span.y = min(span.y, end);
    fl_hit hit = fl_intersect(ray, span, min(fl_marching().max_steps, fl_max_secondary_steps));
    hit.found = hit.found && hit.t <= end; // the ground may lie beyond the span
    return hit;
}

#endif
