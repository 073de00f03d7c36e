// Sphere tracing (Hart 1996): step by the estimate until it falls under the hit threshold.

struct fl_hit {
    float t;
    bool found;
    bool out_of_steps;
    bool on_ground;
    bool is_nan; // the estimator returned NaN here, which counts as a hit
};

// Over-relaxation (Keinert et al. 2014) steps further than the estimate allows. That was safe if
// the empty spheres at the two ends overlap. If not, the ray goes back, and on at the plain pace.
const float fl_relaxation = 1.4;

// Looks for a hit from span.x to span.y. Running out of steps counts as one.
fl_hit fl_march(fl_ray ray, vec2 span, int max_steps, float step_scale, bool relaxes)
{
    float t = span.x, safe_t = t, pace = relaxes ? fl_relaxation : 1.0;
    float gap = 1.0; // how far the estimate is above the threshold
    float previous_t = t, previous_gap = 1.0;
    for (int steps = 0; t <= span.y; steps++) {
        if (steps == max_steps) return fl_hit(t, true, true, false, false);
        float d = fl_distance(fl_point_on(ray, t)), room = d * step_scale;
        if (relaxes && t - max(room, 0.0) > safe_t) {
            t = safe_t;
            pace = 1.0;
        } else { // not `continue`: lanes that took it would not rejoin the others
            gap = d - fl_frame.hit_slope * fl_seeming_distance(ray, t);
            if (!(gap > 0.0)) break; // NaN stops too
            previous_t = t;
            previous_gap = gap;
            safe_t = t + room;
            t = relaxes && t + room * pace <= span.y ? t + room * pace : safe_t;
        }
    }
    // Go back to where the gap crossed zero. That place hardly depends on where the steps happened
    // to fall, so surfaces show no bands, and paths that start differently still agree.
    if (gap <= 0.0) t = mix(previous_t, t, previous_gap / (previous_gap - gap));
    return fl_hit(t, !(gap > 0.0), false, false, fl_is_nan(gap));
}

// Negative where there is no ground.
float fl_height_above_ground(fl_real3 p)
{
    if (FL_HAS_GROUND == 0 || fl_frame.eye_height < 0.0) return -1.0;
    return max(fl_frame.eye_height + dot(fl_from_eye(p), fl_frame.sky_up), 0.0);
}

// The first of the formula and the ground, which is a plane and needs no marching.
fl_hit fl_trace(fl_ray ray, vec2 span, int max_steps)
{
    float height = fl_height_above_ground(ray.origin), falling = -dot(ray.direction, fl_frame.sky_up);
    bool meets_ground = height >= 0.0 && falling > 1e-6;
    if (meets_ground) span.y = min(span.y, height / falling);
    fl_hit hit = fl_march(ray, span, max_steps, fl_frame.step_scale, FL_SHORTCUT_RELAXATION != 0);
#if FL_HAS_MISSES_BY_STEPS
    if (hit.out_of_steps) hit.found = fl_frame.steps_end_in_hit != 0;
#endif
    if (meets_ground && !hit.found) return fl_hit(height / falling, true, hit.out_of_steps, true, false);
    return hit;
}
