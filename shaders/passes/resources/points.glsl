// Points for the probes. Each pass that binds this buffer says what its elements hold.
#ifndef FL_PASSES_RESOURCES_POINTS_GLSL
#define FL_PASSES_RESOURCES_POINTS_GLSL

layout(binding = FL_BINDING_POINTS) restrict FL_ACCESS_POINTS buffer fl_point_buffer {
    vec4 fl_points[];
};

#endif
