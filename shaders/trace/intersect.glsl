// Intersecting a ray with the whole scene: the formula, and the ground.
#ifndef FL_TRACE_INTERSECT_GLSL
#define FL_TRACE_INTERSECT_GLSL

#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "trace/march.glsl"
#include "trace/ray.glsl"

// Negative where there is no ground.
float fl_height_above_ground(fl_real3 p)
{
    if (!FL_HAS_GROUND || fl_ground().eye_height < 0.0) return -1.0;
    return max(fl_ground().eye_height + dot(fl_from_eye(p), fl_sky().up), 0.0);
}

// The first hit. The formula is marched within `span`; the ground is a plane and needs no marching.
fl_hit fl_intersect(fl_ray ray, vec2 span, int max_steps)
{
    const float min_descent = 1e-6; // a flatter ray counts as level
    float height = fl_height_above_ground(ray.origin);
    float descent = -dot(ray.direction, fl_sky().up);
    bool meets_ground = height >= 0.0 && descent > min_descent;
    if (meets_ground) span.y = min(span.y, height / descent);

    fl_hit hit = fl_march(ray, span, max_steps, fl_marching().step_scale, FL_SHORTCUT_RELAXATION);
    if (FL_HAS_MISSES_BY_STEPS && hit.out_of_steps)
        hit.found = fl_marching().out_of_steps == FL_OUT_OF_STEPS_HIT;

    if (meets_ground && !hit.found) {
        hit.t = height / descent;
        hit.found = true;
        hit.on_ground = true;
    }
    return hit;
}

#endif
