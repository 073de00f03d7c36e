// Counts pixels by the logarithm of their luminance. A group counts its tile in shared memory and
// leaves one value in each bin's plane, for film/reduce.comp to merge.
#include "lib/bindings.glsl"

layout(local_size_x = FL_HISTOGRAM_THREADS) in; // one for each bin
// For comparison: one global atomic for every pixel.
layout(constant_id = FL_ID_ONLY_ATOMICS) const bool fl_only_atomics = false;
layout(push_constant) uniform fl_histogram_constants { fl_histogram_data fl_histogram; };

shared uint fl_bins[FL_BINS];

// A float's exponent and first bits are a logarithm that every processor agrees on.
int fl_bin_of(int pixel)
{
    int word = fl_histogram.first_word + 3 * pixel;
    vec3 light = uintBitsToFloat(uvec3(fl_layers[word], fl_layers[word + 1], fl_layers[word + 2]));
    precise float luminance = (0.2126 * light.r + 0.7152 * light.g) + 0.0722 * light.b;
    int step = floatBitsToInt(luminance) >> 23 - FL_BIN_BITS;
    return clamp(step - (127 + FL_DARKEST_STOP << FL_BIN_BITS), 0, FL_BINS - 1);
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    fl_bins[thread] = 0u;
    barrier();
    int groups = int(gl_NumWorkGroups.x), a_tile = (fl_histogram.pixels + groups - 1) / groups;
    int first = int(gl_WorkGroupID.x) * a_tile, end = min(first + a_tile, fl_histogram.pixels);
    for (int pixel = first + int(thread); pixel < end; pixel += FL_HISTOGRAM_THREADS) {
        if (fl_only_atomics)
            atomicAdd(fl_tally.totals[FL_COUNTS + fl_bin_of(pixel)].x, 1u);
        else
            atomicAdd(fl_bins[fl_bin_of(pixel)], 1u);
    }
    barrier();
    if (!fl_only_atomics) fl_count_planes[thread * groups + gl_WorkGroupID.x] = fl_bins[thread];
}
