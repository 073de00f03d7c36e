// Points for the probes: a place in xyz, and an answer in w.
#ifndef FL_PASSES_RESOURCES_POINTS_GLSL
#define FL_PASSES_RESOURCES_POINTS_GLSL

#include "core/interface/bindings.glsl"

#ifdef FL_WRITES_POINTS
#define FL_POINTS_ACCESS
#else
#define FL_POINTS_ACCESS readonly
#endif

layout(binding = FL_BINDING_POINTS) restrict FL_POINTS_ACCESS buffer fl_point_buffer {
    vec4 fl_points[];
};

#endif
