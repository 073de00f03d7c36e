// Counts pixels by the logarithm of their luminance. A group counts its run of pixels in shared
// memory, and leaves one value in each bin's plane for reduce.comp to merge.
#include "core/interface/specialisation.glsl"
#include "film/luminance_bins.glsl"
#include "passes/resources/count_planes.glsl"
#include "passes/resources/counters.glsl"
#include "passes/resources/layers.glsl"

layout(local_size_x = FL_HISTOGRAM_THREADS) in; // one for each bin
// For comparison: one global atomic for every pixel.
layout(constant_id = FL_ID_ONLY_ATOMICS) const bool fl_only_atomics = false;
layout(push_constant) uniform fl_histogram_block { fl_histogram_constants fl_histogram; };

shared uint fl_bins[FL_BINS];

vec3 fl_linear_pixel(int pixel)
{
    int word = fl_histogram.first_word + 3 * pixel;
    return uintBitsToFloat(uvec3(fl_layers[word], fl_layers[word + 1], fl_layers[word + 2]));
}

void main()
{
    uint thread = gl_LocalInvocationID.x;
    fl_bins[thread] = 0u;
    barrier();

    int groups = int(gl_NumWorkGroups.x);
    int pixels_per_group = (fl_histogram.pixel_count + groups - 1) / groups;
    int first = int(gl_WorkGroupID.x) * pixels_per_group;
    int end = min(first + pixels_per_group, fl_histogram.pixel_count);
    for (int pixel = first + int(thread); pixel < end; pixel += FL_HISTOGRAM_THREADS) {
        int bin = fl_bin_of(fl_linear_pixel(pixel));
        if (fl_only_atomics)
            atomicAdd(fl_counters.totals[FL_COUNTS + bin].x, 1u);
        else
            atomicAdd(fl_bins[bin], 1u);
    }
    barrier();

    // Each thread writes one bin.
    if (!fl_only_atomics) fl_count_planes[thread * groups + gl_WorkGroupID.x] = fl_bins[thread];
}
