// What nearly every file needs.
#ifndef FL_CORE_COMMON_GLSL
#define FL_CORE_COMMON_GLSL

// This allows the attributes [[unroll]] and [[dont_unroll]] on loops.
#extension GL_EXT_control_flow_attributes : require

const float fl_pi = 3.14159265;

// Stands for "no limit". It is finite, because Vulkan lets a driver assume that floats are.
const float fl_huge = 1e30;

float fl_max_component(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

// Returns the luminance of linear RGB, by the weights of Rec. 709.
float fl_luminance(vec3 linear)
{
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

#endif
