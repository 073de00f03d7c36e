// Soft shadows: the narrowest angle, estimate over distance, at which the ray passes the surface.

const int fl_max_shadow_steps = 128;

// From 0 in full shadow to 1 in the sun.
float fl_sunlight(fl_surface surface)
{
    if (fl_frame.shadow_sharpness == 0.0) return 1.0;
    fl_ray ray = fl_ray(surface.point, fl_frame.sun_direction);
    float end = fl_ray_span(ray, 0.25 * fl_bounds_reach() + fl_estimate_slack * surface.threshold).y;
    float s = max(4.0 * surface.threshold, 1e-30), light = 1.0;
    for (int steps = 0; steps < fl_max_shadow_steps && s < end; steps++) {
        float d = fl_distance(fl_point_on(ray, s));
        light = min(light, fl_frame.shadow_sharpness * d / s);
        if (!(light > 0.02)) return 0.0;
        s += max(d * fl_frame.step_scale, surface.threshold);
    }
    return smoothstep(0.02, 1.0, light);
}
