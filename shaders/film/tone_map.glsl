// Tone mapping: from exposed linear light of any brightness to linear light from 0 to about 1.
#ifndef FL_FILM_TONE_MAP_GLSL
#define FL_FILM_TONE_MAP_GLSL

#include "core/uniforms.glsl"

// After Sobotka's AgX. The floors of 1e-10 keep log2 and pow defined.
vec3 fl_agx(vec3 light)
{
    // Draw the primaries in, so that bright colours fade to white instead of clipping.
    const mat3 inset = mat3(0.8425, 0.0423, 0.0424, 0.0784, 0.8785, 0.0784, 0.0792, 0.0792, 0.8791);
    // Take the logarithm, from ten stops below middle grey.
    const float darkest_stop = -12.47393, stops = 16.5;
    vec3 x = clamp((log2(max(inset * light, 1e-10)) - darkest_stop) / stops, 0.0, 1.0);
    // Apply the sigmoid, by Wrensch's polynomial fit.
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    // Push the primaries out again, and undo the display's gamma, which the sigmoid includes.
    const float gamma = 2.2;
    return pow(max(inverse(inset) * x, 1e-10), vec3(gamma));
}

// Narkowicz's 2016 fit to the ACES curve.
vec3 fl_aces(vec3 light)
{
    vec3 x = 0.6 * light; // the fit is brighter than the curve, and this undoes that
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec3 fl_tone_map(vec3 light)
{
    int tone_map = fl_film().tone_map;
    if (FL_HAS_AGX && tone_map == FL_TONE_AGX) return fl_agx(light);
    // A driver's tanh may overflow for a large argument, and at 10 it is one already.
    if (FL_HAS_TANH && tone_map == FL_TONE_TANH) return tanh(min(light, 10.0));
    if (tone_map == FL_TONE_REINHARD) return light / (1.0 + light);
    if (tone_map == FL_TONE_ACES) return fl_aces(light);
    return light;
}

#endif
