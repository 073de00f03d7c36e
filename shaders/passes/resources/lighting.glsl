// The two parts of each pixel's light on their way through the denoiser. Each has its colour, and
// in w the variance of its luminance.
#ifndef FL_PASSES_RESOURCES_LIGHTING_GLSL
#define FL_PASSES_RESOURCES_LIGHTING_GLSL

layout(binding = FL_BINDING_DIRECT) restrict FL_ACCESS_DIRECT buffer fl_direct_buffer {
    vec4 fl_direct[];
};

layout(binding = FL_BINDING_INDIRECT) restrict FL_ACCESS_INDIRECT buffer fl_indirect_buffer {
    vec4 fl_indirect[];
};

#endif
