// Developing: from a pixel's mean radiance to the picture's 8-bit sRGB.
#ifndef FL_FILM_DEVELOP_GLSL
#define FL_FILM_DEVELOP_GLSL

#include "core/srgb.glsl"
#include "core/uniforms.glsl"
#include "film/contribution.glsl"
#include "film/grading.glsl"
#include "film/tone_map.glsl"

// What automatic exposure adds. passes/resources/exposure.glsl defines it.
float fl_metered_stops();

// The factor on radiance, from the exposure that is set and the one that was measured.
float fl_exposure()
{
    float gain = fl_film().exposure;
    if (FL_HAS_METER && fl_film().is_metered != 0) gain *= exp2(fl_metered_stops());
    return gain;
}

// Takes the mean of the samples' contributions. The colour that comes back runs from 0 to 1, and is
// not multiplied by its alpha.
vec4 fl_develop(ivec2 pixel, vec4 mean)
{
    if (FL_AS_WRITTEN) return vec4(mean.rgb, 1.0); // the shader has developed it already
    float gain = fl_exposure();

    // Misses added no light, so dividing by the coverage gives the mean of the hits.
    float alpha = fl_is_transparent() ? mean.a : 1.0;
    if (FL_HAS_TRANSPARENCY) gain /= max(alpha, 1e-9);

    // Expose, grade, tone-map and encode.
    const float max_exposed = 1e6; // white in every tone map, and safe to square
    vec3 exposed = min(mean.rgb * gain, max_exposed);
    if (FL_HAS_GRADING && fl_film().is_graded != 0)
        exposed = min(fl_grade(pixel, exposed), max_exposed);
    vec3 encoded = min(fl_encode_srgb(fl_tone_map(exposed)), 1.0);
    if (FL_HAS_GRADING && fl_film().gamma != 1.0)
        encoded = pow(max(encoded, 1e-30), vec3(1.0 / fl_film().gamma));
    return vec4(encoded, alpha);
}

// Dithers a developed colour, and packs it into four bytes.
uint fl_quantise(ivec2 pixel, vec4 developed)
{
    // Roberts's R2 sequence over the pixel grid is as even as a Bayer matrix, with no pattern to
    // see. Its strides are in 32-bit fixed point, so overflow wraps the noise into -0.5 to 0.5.
    const int x_stride = int(0xc13fa9a9u), y_stride = int(0x91e10da5u);
    float noise = float(pixel.x * x_stride + pixel.y * y_stride) * exp2(-32.0);
    return packUnorm4x8(vec4(developed.rgb + noise * fl_film().dither, developed.a));
}

#endif
