// Appends a tile's marked pixels to the worklist, and sizes the indirect dispatch over it. A group
// takes its entries with one global atomic, so neighbouring pixels stay together in the list.
#include "passes/load_layers.glsl"
#include "passes/resources/tile.glsl"
#include "passes/resources/worklist.glsl"

layout(local_size_x = FL_PIXEL_GROUP_SIDE, local_size_y = FL_PIXEL_GROUP_SIDE) in;

shared int fl_marked_count, fl_first_entry;

// Grows the dispatch for each number of samples per pixel, until it covers `entries` pixels.
void fl_cover_entries(int entries)
{
    const int threads_per_row = FL_SAMPLE_THREADS * FL_WORKLIST_COLUMNS;
    [[unroll]] for (int log2_samples = 0; log2_samples <= FL_MAX_LOG2_SAMPLES; log2_samples++) {
        int last_thread = (entries << log2_samples) - 1;
        atomicMax(fl_worklist.groups[log2_samples].y, last_thread / threads_per_row + 1);
    }
}

void main()
{
    if (gl_LocalInvocationIndex == 0u) fl_marked_count = 0;
    barrier();

    // Each marked pixel takes a place within the group.
    ivec2 pixel = fl_tile.first_pixel + ivec2(gl_GlobalInvocationID.xy);
    bool is_marked = fl_in_tile(pixel) &&
                     fl_load_layer(FL_LAYER_SAMPLES, pixel, 0, 1) == float(fl_tile.total_samples);
    int place = is_marked ? atomicAdd(fl_marked_count, 1) : 0;
    barrier();

    // One thread takes the group's run of the list.
    if (gl_LocalInvocationIndex == 0u && fl_marked_count > 0) {
        fl_first_entry = atomicAdd(fl_worklist.count.x, fl_marked_count);
        fl_cover_entries(fl_first_entry + fl_marked_count);
    }
    barrier();

    if (is_marked) fl_worklist_pixels[fl_first_entry + place] = fl_band_index(pixel);
}
