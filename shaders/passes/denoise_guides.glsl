// What the denoiser's passes know of a pixel's surface. It is averaged over the same samples as the
// light, so it shows all the detail that the light does, with little of its noise.
#ifndef FL_PASSES_DENOISE_GUIDES_GLSL
#define FL_PASSES_DENOISE_GUIDES_GLSL

#include "film/contribution.glsl"
#include "passes/resources/sums.glsl"
#include "passes/resources/tile.glsl"
#include "passes/resources/uniforms.glsl"

struct fl_guides {
    vec3 albedo; // never zero, so that light can be divided by it
    vec3 normal;
    float coverage; // the share of the samples that hit
};

fl_guides fl_guides_of(fl_pixel_sums sums)
{
    // Even a black surface has highlights, of about this strength.
    const float coat = 0.05;
    fl_guides guides;
    guides.coverage = sums.radiance.a / sums.samples;
    guides.albedo = sums.albedo / sums.samples + coat * max(guides.coverage, 1e-6);
    guides.normal = sums.normal / sums.samples;
    return guides;
}

// Demodulation: light is divided by the detail that the guides hold, filtered, and multiplied by it
// again. Indirect light is divided by the albedo, and direct light by what this returns. On
// transparent film, direct light is in proportion to the coverage.
float fl_direct_modulation(fl_guides guides)
{
    return fl_is_transparent() ? guides.coverage : 1.0;
}

// The index in the band of a pixel's neighbour. The apron ends at the image's rim.
int fl_tap_index(ivec2 pixel, ivec2 offset)
{
    return fl_band_index(clamp(pixel + offset, ivec2(0), fl_camera().image_size - 1));
}

// Taps 0 to 8 are the 3x3 pixels around a pixel.
ivec2 fl_tap_offset(int tap)
{
    return ivec2(tap % 3, tap / 3) - 1;
}

#endif
