// What lies behind everything: three colours, daylight, or an environment.
#ifndef FL_SHADING_SKY_GLSL
#define FL_SHADING_SKY_GLSL

#include "core/uniforms.glsl"
#include "sdf/formula.glsl"
#include "shading/daylight.glsl"
#include "shading/environment.glsl"
#include "trace/view.glsl"

vec3 fl_sky_radiance(vec3 direction)
{
    fl_sky_uniforms sky = fl_sky();
    if (fl_has_environment())
        return fl_environment_radiance(fl_environment_uv(direction)) * sky.strength;
    if (fl_has_daylight()) return fl_daylight(direction);
    // The blend rises fast from 0 at the horizon, and reaches 1 at the poles. A smaller width makes
    // it rise faster. The 0.25 is the default of sky.horizon_width.
    float width = FL_HAS_AMBIENT ? sky.horizon_width : 0.25;
    float height = dot(direction, sky.up);
    float towards_pole = abs(height) / (abs(height) + width) * (1.0 + width);
    return mix(sky.horizon, height > 0.0 ? sky.zenith : sky.nadir, towards_pole);
}

// The sky's irradiance over pi, which is the radiance of a white surface in the open. For three
// colours it is a rough fit, exact for a uniform sky.
vec3 fl_sky_irradiance(vec3 normal)
{
    fl_sky_uniforms sky = fl_sky();
    if (fl_has_environment())
        return fl_environment_irradiance(fl_environment_uv(normal)) * sky.strength;
    if (fl_has_daylight()) return fl_daylight_irradiance(normal);
    const float horizon_weight = 0.25;
    float upwards = 0.5 + 0.5 * dot(normal, sky.up);
    return mix(mix(sky.nadir, sky.zenith, upwards), sky.horizon, horizon_weight);
}

// Returns the irradiance over pi that direct light uses: a share of the sky's, and a hemisphere
// light.
vec3 fl_ambient_irradiance(vec3 normal)
{
    if (!FL_HAS_AMBIENT) return fl_sky_irradiance(normal);
    fl_light_uniforms lights = fl_lights();
    float upwards = 0.5 + 0.5 * dot(normal, fl_sky().up);
    return lights.sky_light * fl_sky_irradiance(normal) +
           mix(lights.ambient_below, lights.ambient_above, upwards);
}

bool fl_has_backdrop()
{
    return FL_HAS_BACKDROP && fl_sky().has_backdrop != 0;
}

bool fl_is_towards_sun(vec3 direction)
{
    // The squared chord between two unit vectors is twice one minus their cosine.
    vec3 chord = direction - fl_lights().sun_direction;
    return dot(chord, chord) < 2.0 * fl_lights().sun_one_minus_cosine;
}

// The camera sees the sun only in the daylight sky. Its radiance is its irradiance over its solid
// angle.
vec3 fl_sun_disc(vec3 direction)
{
    bool is_seen = fl_has_daylight() && !fl_has_environment() && !fl_has_backdrop() &&
                   fl_is_towards_sun(direction) && dot(direction, fl_sky().up) > 0.0;
    return is_seen ? fl_lights().sun_irradiance / (2.0 * fl_pi * fl_lights().sun_one_minus_cosine)
                   : vec3(0.0);
}

// What the camera sees where it sees nothing else. A backdrop hides the sky, which still shines.
vec3 fl_background(ivec2 pixel, vec3 direction)
{
    if (FL_HOOK_BACKGROUND) return fl_formula_background(direction) * fl_sky().strength;
    if (!fl_has_backdrop()) return fl_sky_radiance(direction);
    float radius = sqrt(fl_view_radius_squared(pixel));
    return mix(fl_sky().backdrop_centre, fl_sky().backdrop_edge, smoothstep(0.0, 1.0, radius));
}

#endif
