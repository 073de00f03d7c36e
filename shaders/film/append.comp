// Appends a tile's marked pixels to the list, and sizes the indirect dispatch over it. A group
// takes its places with one global atomic, so that neighbours in the image stay so in the list.
#include "lib/bindings.glsl"
#include "lib/tile.glsl"
#include "film/layers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

shared int fl_marked, fl_first_entry;

void main()
{
    if (gl_LocalInvocationIndex == 0u) fl_marked = 0;
    barrier();
    ivec2 pixel = fl_tile.first + ivec2(gl_GlobalInvocationID.xy);
    bool is_marked = fl_in_tile(pixel) &&
                     fl_load(FL_LAYER_SAMPLES, pixel, 0, 1) == float(fl_tile.total_samples);
    int place = is_marked ? atomicAdd(fl_marked, 1) : 0;
    barrier();
    if (gl_LocalInvocationIndex == 0u && fl_marked > 0) {
        fl_first_entry = atomicAdd(fl_list.count.x, fl_marked);
        [[unroll]] for (int bits = 0; bits <= FL_MAX_LANE_BITS; bits++) {
            int last_lane = (fl_first_entry + fl_marked << bits) - 1;
            atomicMax(fl_list.groups[bits].y, last_lane / (FL_SAMPLE_THREADS * FL_LIST_COLUMNS) + 1);
        }
    }
    barrier();
    if (is_marked) fl_listed[fl_first_entry + place] = fl_band_index(pixel);
}
