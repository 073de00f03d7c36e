// Intersecting a ray with the whole scene: the formula, and the ground.
#ifndef FL_TRACE_INTERSECT_GLSL
#define FL_TRACE_INTERSECT_GLSL

#include "core/common.glsl"
#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"

// Returns the exact distance down to the ground, zero below it, or -1 if the scene has no ground.
float fl_height_above_ground(fl_real3 p)
{
    if (!FL_HAS_GROUND || fl_ground().eye_height < 0.0) return -1.0;
    return max(fl_ground().eye_height + dot(fl_from_eye(p), fl_sky().up), 0.0);
}

// How far along the ray the ground is, or fl_huge. It is a plane, and needs no marching.
float fl_distance_to_ground(fl_ray ray)
{
    const float min_descent = 1e-6; // a flatter ray counts as level
    float height = fl_height_above_ground(ray.origin);
    float descent = -dot(ray.direction, fl_sky().up);
    return height >= 0.0 && descent > min_descent ? height / descent : fl_huge;
}

// Shortens a span to what lies above the ground.
vec2 fl_span_above_ground(fl_ray ray, vec2 span)
{
    return FL_HAS_GROUND ? vec2(span.x, min(span.y, fl_distance_to_ground(ray))) : span;
}

// Whether a march that has ended met the formula's surface, by the scene's rule for one that ran
// out of steps.
bool fl_meets_formula(fl_hit marched)
{
    if (FL_HAS_MISSES_BY_STEPS && marched.out_of_steps)
        return fl_marching().out_of_steps == FL_OUT_OF_STEPS_HIT;
    return marched.found;
}

// The ray's first hit in the whole scene, given what its march above the ground found.
fl_hit fl_first_hit(fl_ray ray, fl_hit marched)
{
    fl_hit hit = marched;
    hit.found = fl_meets_formula(marched);
    float to_ground = fl_distance_to_ground(ray);
    if (FL_HAS_GROUND && to_ground < fl_huge && !hit.found) {
        hit.t = to_ground;
        hit.found = true;
        hit.on_ground = true;
    }
    return hit;
}

// The first hit. The formula is marched within `span`.
fl_hit fl_intersect(fl_ray ray, vec2 span, int max_steps)
{
    return fl_first_hit(ray, fl_march_scene(ray, fl_span_above_ground(ray, span), max_steps));
}

#endif
