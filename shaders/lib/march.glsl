// Sphere tracing (Hart 1996): step by the estimate until it falls under the hit threshold.

struct fl_hit {
    float t;
    bool found;
    bool out_of_steps; // counts as found
};

// No hit lies before `start`.
fl_hit fl_march(fl_ray ray, float start)
{
    vec2 span = fl_camera_span(ray, 0.0);
    float t = max(start, span.x);
    float gap = 1.0; // how far the estimate is above the threshold
    float previous_t = t, previous_gap = 1.0;
    for (int steps = 0; t <= span.y; steps++) {
        if (steps == fl_frame.max_steps) return fl_hit(t, true, true);
        float d = fl_distance(fl_point_on(ray, t));
        gap = d - fl_frame.hit_slope * t;
        if (!(gap > 0.0)) break; // NaN stops too
        previous_t = t;
        previous_gap = gap;
        t += d * fl_frame.step_scale;
    }
    // Go back to where the gap crossed zero. That place hardly depends on where the steps happened
    // to fall, so surfaces show no bands, and paths that start differently still agree.
    if (gap <= 0.0) t = mix(previous_t, t, previous_gap / (previous_gap - gap));
    return fl_hit(t, !(gap > 0.0), false);
}
