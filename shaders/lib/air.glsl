// What happens to light between a surface and the eye: fog, shafts of sunlight, and glow.

vec3 fl_fog_colour(ivec2 pixel, vec3 direction)
{
    // An environment's details would show through the fog.
    return fl_has_environment() && !fl_has_backdrop() ? fl_sky_around(direction)
                                                      : fl_background(pixel, direction);
}

// Sunlight that the air turns towards the eye, from a few random places on the ray. The air thins
// out beyond the target, so that shafts do not drown in what lies behind them.
vec3 fl_shafts(fl_ray ray, float end)
{
    const int places = 3;
    float reach = 1.5 * fl_frame.target_distance, share = 1.0 - exp(-end / reach);
    float first = fl_random_pair().x, lit = 0.0;
    [[dont_unroll]] for (int i = 0; i < places; i++) {
        float t = -reach * log(1.0 - share * (float(i) + first) / places * 0.9999);
        fl_real3 point = fl_point_on(ray, t);
        float threshold = fl_frame.hit_slope * fl_seeming_distance(ray, t);
        lit += fl_soft_shadow(point, fl_frame.sun_direction, threshold,
                              fl_shadow_end(point, fl_frame.sun_direction, threshold), 1.0);
    }
    // Henyey and Greenstein's phase function, with more light going on than turning back.
    const float g = 0.45;
    float spread = 1.0 + g * g - 2.0 * g * dot(ray.direction, fl_frame.sun_direction);
    float phase = (1.0 - g * g) / (4.0 * fl_pi * spread * sqrt(spread));
    return fl_frame.sun * (fl_frame.shafts * phase * share * lit / places);
}

// Glow is a gas that clings to the surface. It has a march of its own from the eye, so that it
// owes nothing to the steps that the path took.
float fl_glow(fl_ray ray, float end)
{
    const float reach = 6.0; // in widths
    vec2 span = fl_camera_span(ray, reach * fl_frame.glow_slope);
    end = min(end, span.y);
    float t = span.x, gathered = 0.0;
    for (int steps = 0; steps < 128 && t < end && gathered < 24.0; steps++) {
        float d = max(fl_distance(fl_point_on(ray, t)), 0.0);
        float width = max(fl_frame.glow_slope * fl_seeming_distance(ray, t), 1e-30);
        float stride = min(max(d * fl_frame.step_scale, 0.5 * width), end - t);
        float density = max(1.0 - d / (reach * width), 0.0);
        density *= density * density;
        gathered += density * density * stride / width;
        t += stride;
    }
    return 1.0 - exp(-gathered / 6.0);
}

// `light` is what sets out towards the eye.
vec3 fl_through_air(ivec2 pixel, fl_ray ray, fl_hit hit, vec3 light)
{
    if (fl_frame.fog_density > 0.0 && hit.found)
        light = mix(fl_fog_colour(pixel, ray.direction), light, exp(-fl_frame.fog_density * hit.t));
    float end = hit.found ? hit.t : fl_frame.far;
#if FL_HAS_SHAFTS
    if (fl_frame.shafts > 0.0) light += fl_shafts(ray, end);
#endif
#if FL_HAS_GLOW
    if (fl_frame.glow_slope > 0.0) light += fl_frame.glow * fl_glow(ray, end);
#endif
    return light;
}
