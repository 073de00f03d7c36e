// For each pixel of the band, the sums of its samples so far.
#ifndef FL_PASSES_RESOURCES_SUMS_GLSL
#define FL_PASSES_RESOURCES_SUMS_GLSL

#include "core/interface/sums.glsl"

layout(binding = FL_BINDING_SUMS) restrict FL_ACCESS_SUMS buffer fl_sum_buffer {
#if FL_SUMS_GUIDES
    fl_pixel_sums fl_sums[];
#else
    vec4 fl_sums[]; // the struct's first member alone
#endif
};

#endif
