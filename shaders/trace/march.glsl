// Sphere tracing (Hart 1996): step by the estimate until it falls under the hit threshold.
#ifndef FL_TRACE_MARCH_GLSL
#define FL_TRACE_MARCH_GLSL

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
};

fl_hit fl_hit_at(float t)
{
    fl_hit hit;
    hit.t = t;
    hit.found = true;
    hit.out_of_steps = false;
    hit.on_ground = false;
    hit.is_nan = false;
    return hit;
}

// Over-relaxation (Keinert et al. 2014) steps this much further than the estimate allows. That was
// safe if the empty spheres at the two ends overlap. If not, the ray goes back, and on without it.
const float fl_relaxed_omega = 1.4;

// Looks for a hit from span.x to span.y. Running out of steps counts as one.
fl_hit fl_march(fl_ray ray, vec2 span, int max_steps, float step_scale, bool relaxes)
{
    float t = span.x;
    float safe_t = t; // the ray is known to be empty up to here
    float omega = relaxes ? fl_relaxed_omega : 1.0;
    float excess = 1.0; // of the estimate over the hit threshold; it only has to start positive
    float previous_t = t, previous_excess = 1.0;
    for (int steps = 0; t <= span.y; steps++) {
        if (steps == max_steps) {
            fl_hit stopped = fl_hit_at(t);
            stopped.out_of_steps = true;
            return stopped;
        }
        float estimate = fl_distance(fl_point_on(ray, t));
        float radius = estimate * step_scale; // of the empty sphere
        if (relaxes && t - max(radius, 0.0) > safe_t) {
            t = safe_t;
            omega = 1.0;
        } else { // not `continue`: lanes that took it would not rejoin the others
            excess = estimate - fl_marching().hit_slope * fl_footprint_distance(ray, t);
            if (!(excess > 0.0)) break; // NaN stops too
            previous_t = t;
            previous_excess = excess;
            safe_t = t + radius;
            // A relaxed step out of the span would never be checked.
            t = relaxes && t + radius * omega <= span.y ? t + radius * omega : safe_t;
        }
    }
    // Go back to where the excess crossed zero. That place hardly depends on where the steps
    // happened to fall, so surfaces show no bands, and rays that start differently still agree.
    if (excess <= 0.0) t = mix(previous_t, t, previous_excess / (previous_excess - excess));

    fl_hit hit = fl_hit_at(t);
    hit.found = !(excess > 0.0);
    hit.is_nan = fl_is_nan(excess);
    return hit;
}

#endif
