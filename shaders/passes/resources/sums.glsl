// For each pixel of the band, the sum of its samples so far: their radiance, and in w their hits.
#ifndef FL_PASSES_RESOURCES_SUMS_GLSL
#define FL_PASSES_RESOURCES_SUMS_GLSL

layout(binding = FL_BINDING_SUMS) restrict FL_ACCESS_SUMS buffer fl_sum_buffer { vec4 fl_sums[]; };

#endif
