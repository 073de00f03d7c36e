// Marching within a solid, to where the ray leaves it.
//
// Most fractals' estimators have no inside: there they stay near zero, and tell nothing of how far
// the surface is. So a point counts as inside while the estimate is below the hit threshold. The
// ray takes ever longer strides until it is outside, and then finds the surface by bisection. A gap
// that is narrower than a stride may be missed. A negative estimate only lets the strides be
// longer.
#ifndef FL_TRACE_INTERIOR_GLSL
#define FL_TRACE_INTERIOR_GLSL

#include "trace/march.glsl"

// Takes one step. `solid` is the estimate, at march.t, of the solid that the ray is in, and
// `to_opaque` that of any opaque object within the solid. Returns false once the ray has found its
// exit or hit such an object.
bool fl_interior_step(inout fl_march_state march, fl_ray ray, float solid, float to_opaque)
{
    const float stride_growth = 0.04, precision_in_thresholds = 0.1;
    march.steps_left--;
    float t = march.t, threshold = fl_hit_threshold(ray, t);
    if (solid > threshold) march.exit_t = t;
    // Once a point outside is known, bisect between it and the last point inside.
    if (march.exit_t < fl_huge) {
        if (t < march.exit_t) march.previous_t = t;
        march.t = 0.5 * (march.previous_t + march.exit_t);
        bool is_found = march.exit_t - march.previous_t <= precision_in_thresholds * threshold;
        march.excess = is_found ? 0.0 : 1.0;
        return !is_found;
    }
    // Still inside. Stop at an opaque object, or else stride on, but never past one.
    march.excess = to_opaque - threshold;
    if (!(march.excess > 0.0)) return false;
    march.previous_t = t;
    march.previous_excess = march.excess;
    float stride = min(max(-solid, 2.0 * threshold + stride_growth * t), to_opaque);
    march.t = t < march.end ? min(t + stride * fl_marching().step_scale, march.end) : fl_huge;
    return true;
}

// Returns what a march through glass found. Running out of steps counts as leaving the glass.
fl_hit fl_interior_result(fl_march_state march)
{
    fl_hit hit = fl_march_result(march);
    hit.part = march.exit_t < fl_huge || hit.out_of_steps ? fl_glass : fl_opaque;
    return hit;
}

// `part` is the solid that the ray is in: fl_glass or fl_opaque.
fl_hit fl_march_interior(fl_ray ray, float end, int max_steps, int part)
{
    fl_march_state march = fl_start_march(vec2(0.0, end), max_steps, false);
    while (fl_may_go_on(march)) {
        vec2 estimates = fl_distances(fl_point_on(ray, march.t));
        float to_opaque = part == fl_glass ? estimates.x : fl_huge;
        if (!fl_interior_step(march, ray, fl_estimate_of(estimates, part), to_opaque)) break;
    }
    return fl_interior_result(march);
}

#endif
