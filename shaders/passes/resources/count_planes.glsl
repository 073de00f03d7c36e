// Counts on their way to reduce.comp, which sums each plane of them into one of the counters.
#ifndef FL_PASSES_RESOURCES_COUNT_PLANES_GLSL
#define FL_PASSES_RESOURCES_COUNT_PLANES_GLSL

layout(binding = FL_BINDING_COUNT_PLANES) restrict FL_ACCESS_COUNT_PLANES buffer fl_plane_buffer {
    uint fl_count_planes[];
};

#endif
