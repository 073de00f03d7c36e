// The last pass of bloom. It blurs the columns of the near levels, adds the wide ones from the
// cells, and mixes all that with the pixel's own light.
#include "film/bloom.glsl"
#include "passes/resources/bloom.glsl"
#include "passes/resources/radiance.glsl"
#include "passes/resources/tile.glsl"
#include "trace/view.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;
layout(binding = FL_BINDING_FILTERED) restrict FL_ACCESS_FILTERED buffer fl_filtered_buffer {
    vec4 fl_filtered[];
};

vec4 fl_bloom_tap(ivec2 pixel, int offset, int slot)
{
    ivec2 tap = ivec2(pixel.x, fl_mirror(pixel.y + offset, fl_camera().image_size.y));
    return fl_bloom_rows[FL_BLOOM_NEAR_LEVELS * fl_band_index(tap) + slot];
}

// Returns the sum of the wide levels at a pixel, blended bilinearly from the four nearest cells.
vec4 fl_wide_bloom(ivec2 pixel)
{
    ivec2 cells = fl_bloom_cells();
    vec2 place = (vec2(pixel) + 0.5) / float(fl_frame().bloom_cell) - 0.5;
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2, i / 2);
        ivec2 cell = clamp(ivec2(floor(place)) + corner, ivec2(0), cells - 1);
        vec2 weights = mix(1.0 - fract(place), fract(place), bvec2(corner));
        sum += weights.x * weights.y * fl_cells[cell.y * cells.x + cell.x];
    }
    return sum;
}

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;
    int first = fl_first_near_level(), levels = fl_near_levels();
    vec4 own = fl_radiance[fl_band_index(pixel)];
    // Sum all the levels. Those that are too narrow to apply leave the pixel as it is.
    vec4 sum = own * float(FL_BLOOM_LEVELS - first - levels);
    if (first > 0) sum += fl_wide_bloom(pixel);
    for (int slot = 0; slot < levels; slot++)
        sum += fl_blur(pixel, slot, fl_bloom_sigma(first + slot));

    // On transparent film the alpha spreads with the light, or the bloom would be invisible.
    vec4 mixed = mix(own, sum / FL_BLOOM_LEVELS, fl_film().bloom);
    if (fl_frame().is_transparent == 0) mixed.a = own.a;
    fl_filtered[fl_band_index(pixel)] = fl_is_in_view(pixel) ? mixed : own;
}
