// The daylight sky: sunlight that is scattered once, by air (Rayleigh) and by haze (Mie), in an
// even layer. It is a sketch of the physics, with a few numbers that set the look.
#ifndef FL_SHADING_DAYLIGHT_GLSL
#define FL_SHADING_DAYLIGHT_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"

// Henyey and Greenstein's phase function, for the cosine of the angle by which light turns. `g` is
// the mean of that cosine.
float fl_henyey_greenstein(float cosine, float g)
{
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * fl_pi * base * sqrt(base));
}

bool fl_has_daylight()
{
    return FL_HAS_DAYLIGHT && fl_sky().has_daylight != 0;
}

// Returns the sky's radiance. `height` is the sine of the view's elevation, from 0 to 1, and
// `cosine` is the cosine of the view's angle from the sun.
vec3 fl_daylight_at(float height, float cosine)
{
    const float gain = 5.0; // stands for the light that is scattered more than once
    const float haze_albedo = 0.5, haze_anisotropy = 0.65;
    const float horizon_lift = 0.06; // keeps the air mass finite at the horizon
    fl_sky_uniforms sky = fl_sky();
    vec3 extinction = sky.rayleigh + sky.mie;
    // The optical depths of air and haze, each times its phase function.
    vec3 scattering = sky.rayleigh * (3.0 / (16.0 * fl_pi) * (1.0 + cosine * cosine)) +
                      sky.mie * haze_albedo * fl_henyey_greenstein(cosine, haze_anisotropy);
    // One minus the transmittance along the view, whose air mass is about 1 / height.
    vec3 opacity = 1.0 - exp(-extinction / (height + horizon_lift));
    // The part of its way through the air that the sunlight has come before it is scattered. Light
    // that is seen high up was scattered high up, and has lost less of its blue.
    float below = mix(0.45, 0.04, sqrt(height));
    vec3 sunlight = sky.daylight * exp(-extinction * (sky.sun_air_mass * below));
    // Single scattering, integrated along the view.
    return gain * sunlight * scattering / extinction * opacity;
}

// Returns the radiance from any direction. Over the first 9 degrees below the horizon, the haze
// gives way to a ground of the colour sky.ground.
vec3 fl_daylight(vec3 direction)
{
    float height = dot(direction, fl_sky().up);
    vec3 above = fl_daylight_at(max(height, 0.0), dot(direction, fl_lights().sun_direction));
    return above * mix(vec3(1.0), fl_sky().nadir, smoothstep(0.0, 0.15, -height));
}

// Returns about the sky's irradiance over pi, from one lookup at a typical elevation and angle from
// the sun. The numbers are a rough fit.
vec3 fl_daylight_irradiance(vec3 normal)
{
    float upwards = 0.5 + 0.5 * dot(normal, fl_sky().up);
    vec3 mean = fl_daylight_at(0.2 + 0.25 * upwards, 0.7 * dot(normal, fl_lights().sun_direction));
    return mean * mix(fl_sky().nadir, vec3(1.0), upwards);
}

#endif
