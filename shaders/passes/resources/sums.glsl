// For each pixel of the band, the sum of its samples so far: their radiance, and in w their hits.
#ifndef FL_PASSES_RESOURCES_SUMS_GLSL
#define FL_PASSES_RESOURCES_SUMS_GLSL

#include "core/interface/bindings.glsl"

#ifdef FL_WRITES_SUMS
#define FL_SUMS_ACCESS
#else
#define FL_SUMS_ACCESS readonly
#endif

layout(binding = FL_BINDING_SUMS) restrict FL_SUMS_ACCESS buffer fl_sum_buffer { vec4 fl_sums[]; };

#endif
