// The daylight sky: sunlight that is scattered once, by air (Rayleigh) and by haze (Mie), in an even
// layer. It is a sketch of the physics, with a few numbers that set the look.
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

// `height` is the sine of the view's elevation, from 0 to 1, and `cosine` that of its angle from the
// sun.
vec3 fl_daylight_at(float height, float cosine)
{
    const float gain = 5.0; // stands for the light that is scattered more than once
    fl_sky_uniforms sky = fl_sky();
    vec3 extinction = sky.rayleigh + sky.mie;
    vec3 scattering = sky.rayleigh * (3.0 / (16.0 * fl_pi) * (1.0 + cosine * cosine)) +
                      sky.mie * 0.5 * fl_henyey_greenstein(cosine, 0.65);
    vec3 opacity = 1.0 - exp(-extinction / (height + 0.06));
    // The light that is seen high up was scattered high up, and has lost less of its blue.
    float below = mix(0.45, 0.04, sqrt(height));
    vec3 sunlight = sky.daylight * exp(-extinction * (sky.sun_air_mass * below));
    return gain * sunlight * scattering / extinction * opacity;
}

// Below the horizon, the haze gives way to a ground of the colour sky.ground.
vec3 fl_daylight(vec3 direction)
{
    float height = dot(direction, fl_sky().up);
    vec3 above = fl_daylight_at(max(height, 0.0), dot(direction, fl_lights().sun_direction));
    return above * mix(vec3(1.0), fl_sky().nadir, smoothstep(0.0, 0.15, -height));
}

// A rough fit to its irradiance over pi.
vec3 fl_daylight_irradiance(vec3 normal)
{
    float upwards = 0.5 + 0.5 * dot(normal, fl_sky().up);
    vec3 mean = fl_daylight_at(0.2 + 0.25 * upwards, 0.7 * dot(normal, fl_lights().sun_direction));
    return mean * mix(fl_sky().nadir, vec3(1.0), upwards);
}

#endif
