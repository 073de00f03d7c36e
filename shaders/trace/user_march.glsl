// All that a user's marching loop may use: see docs/experiments.md. The user's text follows this.
#ifndef FL_TRACE_USER_MARCH_GLSL
#define FL_TRACE_USER_MARCH_GLSL

#include "trace/march.glsl"
#include "trace/user_extensions.glsl"

#define floret_ray fl_ray
#define floret_hit fl_hit

const float floret_relaxation = FL_SHORTCUT_RELAXATION ? fl_relaxed_omega : 1.0;

float floret_step_scale()
{
    return fl_marching().step_scale;
}

float floret_distance(floret_ray ray, float t)
{
    return fl_distance(fl_point_on(ray, t), ray.part);
}

float floret_threshold(floret_ray ray, float t)
{
    return fl_hit_threshold(ray, t);
}

floret_hit floret_hit_at(float t)
{
    return fl_hit_at(t);
}

floret_hit floret_hit_between(float outside_t, float outside_excess, float t, float excess)
{
    floret_hit hit = fl_hit_at(t);
    hit.is_nan = fl_is_nan(excess);
    if (!hit.is_nan) hit.t = fl_zero_crossing(outside_t, outside_excess, t, excess);
    return hit;
}

floret_hit floret_miss()
{
    floret_hit hit = fl_hit_at(fl_huge);
    hit.found = false;
    return hit;
}

floret_hit floret_out_of_steps(float t)
{
    floret_hit hit = fl_hit_at(t);
    hit.out_of_steps = true;
    return hit;
}

floret_hit floret_march(floret_ray ray, float start, float end, int max_steps);

#if FL_USER_MARCH
fl_hit fl_march_scene(fl_ray ray, vec2 span, int max_steps)
{
    return span.x <= span.y ? floret_march(ray, span.x, span.y, max_steps) : floret_miss();
}
#endif

#endif
