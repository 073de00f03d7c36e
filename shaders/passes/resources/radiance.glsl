// The linear image. For each pixel of the band, it holds the mean radiance of the samples, and in w
// the share of them that hit.
#ifndef FL_PASSES_RESOURCES_RADIANCE_GLSL
#define FL_PASSES_RESOURCES_RADIANCE_GLSL

layout(binding = FL_BINDING_RADIANCE) restrict FL_ACCESS_RADIANCE buffer fl_radiance_buffer {
    vec4 fl_radiance[];
};

#endif
