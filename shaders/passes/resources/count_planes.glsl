// Counts on their way to reduce.comp, which sums each plane of them into one of the counters.
#ifndef FL_PASSES_RESOURCES_COUNT_PLANES_GLSL
#define FL_PASSES_RESOURCES_COUNT_PLANES_GLSL

#include "core/interface/bindings.glsl"

#ifdef FL_WRITES_COUNT_PLANES
#define FL_COUNT_PLANES_ACCESS
#else
#define FL_COUNT_PLANES_ACCESS readonly
#endif

layout(binding = FL_BINDING_COUNT_PLANES) restrict FL_COUNT_PLANES_ACCESS buffer fl_plane_buffer {
    uint fl_count_planes[];
};

#endif
