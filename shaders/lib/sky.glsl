// What lies behind everything: three colours or an environment. All light is linear.

vec3 fl_sky(vec3 direction)
{
    if (fl_has_environment())
        return fl_read_panorama(FL_TEXELS_START, fl_frame.environment_rows, direction);
    float height = dot(direction, fl_frame.sky_up);
    float towards_pole = abs(height) / (abs(height) + 0.25) * 1.25;
    return mix(fl_frame.horizon, height > 0.0 ? fl_frame.zenith : fl_frame.nadir, towards_pole);
}

// The mean of the sky over a hemisphere, roughly; exact for a uniform sky.
vec3 fl_sky_around(vec3 normal)
{
    if (fl_has_environment()) return fl_read_panorama(0, FL_IRRADIANCE_ROWS, normal);
    float upwards = 0.5 + 0.5 * dot(normal, fl_frame.sky_up);
    return mix(mix(fl_frame.nadir, fl_frame.zenith, upwards), fl_frame.horizon, 0.25);
}

bool fl_has_backdrop()
{
    return FL_HAS_BACKDROP != 0 && fl_frame.has_backdrop != 0;
}

// What the camera sees where it sees nothing else. A backdrop hides the sky, which still shines.
vec3 fl_background(ivec2 pixel, vec3 direction)
{
#if FL_HOOK_BACKGROUND
    return fl_formula_background(direction) * fl_frame.sky_strength;
#else
    if (!fl_has_backdrop()) return fl_sky(direction);
    vec2 offset = vec2(pixel) + 0.5 - fl_frame.centre;
    float outwards = dot(offset, offset) / dot(fl_frame.centre, fl_frame.centre);
    return mix(fl_frame.backdrop, fl_frame.backdrop_edge, smoothstep(0.0, 1.0, sqrt(outwards)));
#endif
}
