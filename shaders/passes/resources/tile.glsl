// The push constants of a pass over a tile, and where a pixel of the full image lies in the band's
// buffers.
#ifndef FL_PASSES_RESOURCES_TILE_GLSL
#define FL_PASSES_RESOURCES_TILE_GLSL

#include "core/interface/tile.glsl"
#include "core/workarounds.glsl"
#include "passes/resources/uniforms.glsl"

// core/workarounds.glsl says why this is an array of one.
layout(push_constant) uniform fl_tile_block { fl_tile_constants fl_tile_array[1]; };
#define fl_tile fl_tile_array[FL_OPAQUE_ZERO]

bool fl_in_tile(ivec2 pixel)
{
    // As unsigned numbers, offsets before the tile are huge, so one comparison tests both sides.
    return all(lessThan(uvec2(pixel - fl_tile.first_pixel), uvec2(fl_tile.size)));
}

// False in the band's apron. Those pixels are traced for two bands, and must be counted for only
// one.
bool fl_is_own_pixel(ivec2 pixel)
{
    return all(lessThan(uvec2(pixel - fl_tile.own_first_pixel), uvec2(fl_tile.own_size)));
}

// Whether a rectangle has a pixel that is in the tile, and not in the apron.
bool fl_has_own_pixels(ivec2 first, ivec2 size)
{
    ivec2 end = min(fl_tile.first_pixel + fl_tile.size, fl_tile.own_first_pixel + fl_tile.own_size);
    return all(lessThan(max(first, max(fl_tile.first_pixel, fl_tile.own_first_pixel)),
                        min(first + size, end)));
}

int fl_band_index(ivec2 pixel)
{
    ivec2 in_band = pixel - fl_tile.band_first_pixel;
    return in_band.y * fl_tile.band_pitch + in_band.x;
}

ivec2 fl_band_pixel(int index)
{
    return fl_tile.band_first_pixel + ivec2(index % fl_tile.band_pitch, index / fl_tile.band_pitch);
}

// How many samples a pixel has once this dispatch is done.
float fl_samples_taken()
{
    return float(fl_tile.first_sample + (1 << fl_tile.log2_samples));
}

// Whether a pixel's result, given as its bits, is to be stored. A benchmark may turn stores off to
// measure their cost. One rare value is still stored then, so that the compiler must keep all the
// work that leads to it.
bool fl_may_store(uint bits)
{
    const uint rare_value = 0xff01fe02u; // as a pixel, an opaque green of 2, 254, 1
    return fl_tile.stores_enabled != 0u || bits == rare_value;
}

#endif
