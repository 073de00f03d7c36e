// The first half of the near part of bloom: each pixel's row, blurred by each near level.
#include "film/bloom.glsl"
#include "passes/resources/bloom.glsl"
#include "passes/resources/radiance.glsl"
#include "passes/resources/tile.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

vec4 fl_bloom_tap(ivec2 pixel, int offset, int slot)
{
    // The clamp is for pixels of the apron, whose taps could leave the band's row. Their results
    // are never used.
    int x = fl_mirror(pixel.x + offset, fl_camera().image_size.x);
    int first = fl_tile.band_first_pixel.x;
    ivec2 tap = ivec2(clamp(x, first, first + fl_tile.band_pitch - 1), pixel.y);
    return fl_radiance[fl_band_index(tap)];
}

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;
    int first = fl_first_near_level(), levels = fl_near_levels();
    for (int slot = 0; slot < levels; slot++)
        fl_bloom_rows[FL_BLOOM_NEAR_LEVELS * fl_band_index(pixel) + slot] =
            fl_blur(pixel, slot, fl_bloom_sigma(first + slot));
}
