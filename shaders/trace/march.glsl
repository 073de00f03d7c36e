// Sphere tracing (Hart 1996): step by the estimate until it falls under the hit threshold.
#ifndef FL_TRACE_MARCH_GLSL
#define FL_TRACE_MARCH_GLSL

#include "core/eye.glsl"
#include "core/uniforms.glsl"
#include "core/workarounds.glsl"
#include "sdf/field.glsl"
#include "trace/ray.glsl"

struct fl_hit {
    float t; // the distance along the ray
    bool found;
    bool out_of_steps;
    bool on_ground;
    bool is_nan; // the estimator returned NaN here, which counts as a hit
    int part;    // the part that was hit; fl_glass marks where a ray leaves the glass
};

fl_hit fl_hit_at(float t)
{
    fl_hit hit;
    hit.t = t;
    hit.found = true;
    hit.out_of_steps = false;
    hit.on_ground = false;
    hit.is_nan = false;
    hit.part = fl_everything;
    return hit;
}

// An estimate at or below this is a hit.
float fl_hit_threshold(fl_ray ray, float t)
{
    return fl_threshold_for(fl_footprint_distance(ray, t));
}

// Interpolates the distance at which the estimate's excess over the threshold crossed zero. That
// hardly depends on where the steps happened to fall, so surfaces show no bands, and rays that
// start at different distances still agree.
float fl_zero_crossing(float outside_t, float outside_excess, float t, float excess)
{
    return mix(outside_t, t, outside_excess / (outside_excess - excess));
}

// Over-relaxation (Keinert et al. 2014) lengthens each step by this factor. The step was safe if
// the empty spheres at its two ends overlap. If they do not, the ray goes back and continues with
// plain steps.
const float fl_relaxed_omega = FL_RELAXATION_PER_MILLE / 1000.0;

// A march between two steps. It is a struct so that `persistent` can set one aside and go on later.
struct fl_march_state {
    float t;
    float end;
    int steps_left;
    float safe_t; // the ray is known to be empty up to here
    float omega; // the factor on a step: fl_relaxed_omega, or one
    float excess; // of the last estimate over the hit threshold
    float previous_t, previous_excess; // at the last point that was outside the surface
    float exit_t;                      // for trace/interior.glsl: a point outside the solid
};

fl_march_state fl_start_march(vec2 span, int max_steps, bool relaxes)
{
    fl_march_state march;
    march.t = march.safe_t = march.previous_t = span.x;
    march.end = span.y;
    march.exit_t = fl_huge;
    march.steps_left = max_steps;
    march.omega = relaxes ? fl_relaxed_omega : 1.0;
    march.excess = march.previous_excess = 1.0; // it only has to start positive
    return march;
}

// Takes one step, given the estimate at march.t. Returns false if that point is a hit.
bool fl_march_step(inout fl_march_state march, fl_ray ray, float estimate, float step_scale,
                   bool relaxes)
{
    march.steps_left--;
    float t = march.t;
    float radius = estimate * step_scale; // of the empty sphere
    if (FL_HAS_STEP_MARGIN)
        radius -= fl_marching().step_margin * fl_hit_threshold(ray, t) * step_scale;
    // If this sphere does not reach back to the last one, the relaxed step may have passed a
    // surface.
    if (relaxes && t - max(radius, 0.0) > march.safe_t) {
        march.t = march.safe_t;
        march.omega = 1.0;
        return true;
    }
    // Test for a hit.
    march.excess = estimate - fl_hit_threshold(ray, t);
    if (!(march.excess > 0.0)) return false; // NaN stops too
    march.previous_t = t;
    march.previous_excess = march.excess;
    march.safe_t = t + radius;
    // Advance. A relaxed step out of the span would never be checked, so a plain one is taken
    // there.
    float relaxed_t = t + radius * march.omega;
    march.t = relaxes && relaxed_t <= march.end ? relaxed_t : march.safe_t;
    return true;
}

// Whether a march that has not hit has another step to take.
bool fl_may_go_on(fl_march_state march)
{
    return march.t <= march.end && march.steps_left > 0;
}

// What a march that has ended found. Running out of steps counts as a hit.
fl_hit fl_march_result(fl_march_state march)
{
    fl_hit hit = fl_hit_at(march.t);
    if (march.excess <= 0.0)
        hit.t = fl_zero_crossing(march.previous_t, march.previous_excess, march.t, march.excess);
    hit.out_of_steps = march.excess > 0.0 && march.t <= march.end;
    hit.found = !(march.excess > 0.0) || hit.out_of_steps;
    hit.is_nan = fl_is_nan(march.excess);
    return hit;
}

// Looks for a hit from span.x to span.y.
fl_hit fl_march(fl_ray ray, vec2 span, int max_steps, float step_scale, bool relaxes)
{
    fl_march_state march = fl_start_march(span, max_steps, relaxes);
    while (fl_may_go_on(march)) {
        float estimate = fl_distance(fl_point_on(ray, march.t), ray.part);
        if (!fl_march_step(march, ray, estimate, step_scale, relaxes)) break;
    }
    return fl_march_result(march);
}

// The march that a frame's rays take. It is fl_march with the frame's settings, unless the user
// gives a marching loop, in which case trace/user_march.glsl defines it.
fl_hit fl_march_scene(fl_ray ray, vec2 span, int max_steps);

#if !FL_USER_MARCH
fl_hit fl_march_scene(fl_ray ray, vec2 span, int max_steps)
{
    return fl_march(ray, span, max_steps, fl_marching().step_scale, FL_SHORTCUT_RELAXATION);
}
#endif

#endif
