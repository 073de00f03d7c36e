// What lies behind everything: three colours, or an environment.
#ifndef FL_SHADING_SKY_GLSL
#define FL_SHADING_SKY_GLSL

#include "core/uniforms.glsl"
#include "sdf/formula.glsl"
#include "shading/environment.glsl"

vec3 fl_sky_radiance(vec3 direction)
{
    fl_sky_uniforms sky = fl_sky();
    if (fl_has_environment())
        return fl_environment_radiance(fl_environment_uv(direction)) * sky.strength;
    // The blend rises fast from 0 at the horizon, and reaches 1 at the poles.
    const float haze_height = 0.25;
    float height = dot(direction, sky.up);
    float towards_pole = abs(height) / (abs(height) + haze_height) * (1.0 + haze_height);
    return mix(sky.horizon, height > 0.0 ? sky.zenith : sky.nadir, towards_pole);
}

// The sky's irradiance over pi, which is the radiance of a white surface in the open. For three
// colours it is a rough fit, exact for a uniform sky.
vec3 fl_sky_irradiance(vec3 normal)
{
    fl_sky_uniforms sky = fl_sky();
    if (fl_has_environment())
        return fl_environment_irradiance(fl_environment_uv(normal)) * sky.strength;
    const float horizon_weight = 0.25;
    float upwards = 0.5 + 0.5 * dot(normal, sky.up);
    return mix(mix(sky.nadir, sky.zenith, upwards), sky.horizon, horizon_weight);
}

bool fl_has_backdrop()
{
    return FL_HAS_BACKDROP && fl_sky().has_backdrop != 0;
}

// What the camera sees where it sees nothing else. A backdrop hides the sky, which still shines.
vec3 fl_background(ivec2 pixel, vec3 direction)
{
    if (FL_HOOK_BACKGROUND) return fl_formula_background(direction) * fl_sky().strength;
    if (!fl_has_backdrop()) return fl_sky_radiance(direction);
    // A vignette, whose radius is one in the image's corners.
    vec2 centre = fl_camera().centre, offset = vec2(pixel) + 0.5 - centre;
    float radius = sqrt(dot(offset, offset) / dot(centre, centre));
    return mix(fl_sky().backdrop_centre, fl_sky().backdrop_edge, smoothstep(0.0, 1.0, radius));
}

#endif
