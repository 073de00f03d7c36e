// After the pilot samples of `adaptive`, this marks the pixels that need all their samples. An edge
// or noise shows as a pixel that is not halfway between its neighbours; a smooth slope does not.
#include "passes/resources/layers.glsl"
#include "passes/resources/tile.glsl"
#include "passes/resources/uniforms.glsl"
#include "passes/store_layers.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

// Returns a pixel of the picture that the pilot samples made. The band has an apron of one pixel,
// except at the rim of the image.
vec4 fl_pilot_colour(ivec2 pixel)
{
    ivec2 in_image = clamp(pixel, ivec2(0), fl_camera().image_size - 1);
    return unpackUnorm4x8(fl_layers[fl_band_index(in_image)]);
}

void main()
{
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;

    // The largest second difference along the row, the column and the two diagonals.
    const ivec2 steps[] = {ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, -1)};
    vec4 here = fl_pilot_colour(pixel), largest = vec4(0.0);
    [[unroll]] for (int i = 0; i < steps.length(); i++) {
        vec4 neighbours = fl_pilot_colour(pixel + steps[i]) + fl_pilot_colour(pixel - steps[i]);
        largest = max(largest, abs(neighbours - 2.0 * here));
    }

    // The mark is the number of samples that the pixel will have in the end.
    bool needs_more = any(greaterThanEqual(largest, vec4(fl_film().adaptive_threshold)));
    int samples = needs_more ? fl_tile.total_samples : fl_tile.first_sample;
    fl_store_layer(FL_LAYER_SAMPLES, pixel, float(samples));
}
