// After the first look of `adaptive`: marks the pixels that need all their samples. An edge or noise
// shows as a pixel that is not halfway between its neighbours; a smooth slope does not.
#include "lib/bindings.glsl"
#include "lib/tile.glsl"
#include "film/layers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// The band has an apron of one pixel, except at the rim of the image.
vec4 fl_first_look(ivec2 pixel)
{
    return unpackUnorm4x8(fl_layers[fl_band_index(clamp(pixel, ivec2(0), fl_frame.size - 1))]);
}

void main()
{
    ivec2 pixel = fl_tile.first + ivec2(gl_GlobalInvocationID.xy);
    if (!fl_in_tile(pixel)) return;
    const ivec2 ways[] = {ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, -1)};
    vec4 here = fl_first_look(pixel), bend = vec4(0.0);
    [[unroll]] for (int i = 0; i < ways.length(); i++)
        bend = max(bend, abs(fl_first_look(pixel + ways[i]) + fl_first_look(pixel - ways[i]) - 2.0 * here));
    bool needs_more = any(greaterThanEqual(bend, vec4(fl_frame.edge_threshold)));
    fl_store(FL_LAYER_SAMPLES, pixel, float(needs_more ? fl_tile.total_samples : fl_tile.sample_index));
}
