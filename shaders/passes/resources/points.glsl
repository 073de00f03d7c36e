// Points for the probes: a place in xyz, and an answer in w.
#ifndef FL_PASSES_RESOURCES_POINTS_GLSL
#define FL_PASSES_RESOURCES_POINTS_GLSL

layout(binding = FL_BINDING_POINTS) restrict FL_ACCESS_POINTS buffer fl_point_buffer {
    vec4 fl_points[];
};

#endif
