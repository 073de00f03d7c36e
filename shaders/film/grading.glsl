// Grading: the changes of colour that come between the exposure and the tone map.
#ifndef FL_FILM_GRADING_GLSL
#define FL_FILM_GRADING_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"
#include "trace/view.glsl"

// Takes and returns exposed linear light.
vec3 fl_grade(ivec2 pixel, vec3 light)
{
    const float middle_grey = 0.18;
    fl_film_uniforms film = fl_film();
    light *= film.white_balance * exp2(-film.vignette * fl_view_radius_squared(pixel));
    // Contrast goes by the luminance, so that it leaves the saturation alone.
    float luminance = fl_luminance(light);
    float gain = pow(max(luminance, 1e-10) / middle_grey, film.contrast - 1.0);
    return gain * max(mix(vec3(luminance), light, film.saturation), 0.0);
}

#endif
