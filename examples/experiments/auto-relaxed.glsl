// Automatic over-relaxation (Ban and Valasek 2023), as a marching loop for --march.
//
//     floret bench bench/bulb --paths single --layouts 8x8 --vary march=default,auto-relaxed.glsl
//
// Plain over-relaxation lengthens every step by one factor. This loop instead follows how fast the
// estimate changes along the ray. If the surface is a plane, and the estimate changes by `slope` per
// unit, the longest step whose two empty spheres still touch is 2 / (1 - slope) times the radius.

// The weight of the newest slope in the running mean.
const float responsiveness = 0.3;
// A ray that leaves a surface has a slope near one, and its step would have no bound.
const float max_slope = 0.5;

floret_hit floret_march(floret_ray ray, float start, float end, int max_steps)
{
    // The last point that is known to be outside the surface, and its empty sphere.
    float outside_t = start, outside_excess = 1.0, radius = 0.0;
    float slope = -1.0; // straight at the surface, which gives plain steps
    float t = start;
    for (int i = 0; i < max_steps; i++) {
        float estimate = floret_distance(ray, t);
        float next_radius = estimate * floret_step_scale();
        if (t - max(next_radius, 0.0) > outside_t + radius) {
            // The two spheres leave a gap, in which the surface may lie. Go back to a plain step.
            t = outside_t + radius;
            slope = -1.0;
            continue;
        }
        float excess = estimate - floret_threshold(ray, t);
        if (!(excess > 0.0)) return floret_hit_between(outside_t, outside_excess, t, excess);

        if (t > outside_t) slope = mix(slope, (next_radius - radius) / (t - outside_t), responsiveness);
        outside_t = t;
        outside_excess = excess;
        radius = next_radius;
        if (t + radius > end) return floret_miss();
        // A step beyond the end would never be checked.
        t = min(t + radius * 2.0 / (1.0 - clamp(slope, -1.0, max_slope)), end);
    }
    return floret_out_of_steps(t);
}
