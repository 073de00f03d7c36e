// The environment's textures, and the functions that shading/environment.glsl declares.
#ifndef FL_PASSES_RESOURCES_ENVIRONMENT_GLSL
#define FL_PASSES_RESOURCES_ENVIRONMENT_GLSL

#include "shading/environment.glsl"

#if FL_HAS_ENVIRONMENT
// Their samplers filter bilinearly, and wrap from side to side.
layout(binding = FL_BINDING_ENVIRONMENT_RADIANCE) uniform sampler2D fl_radiance_texture;
layout(binding = FL_BINDING_ENVIRONMENT_IRRADIANCE) uniform sampler2D fl_irradiance_texture;
layout(binding = FL_BINDING_ENVIRONMENT_CDF) restrict FL_ACCESS_ENVIRONMENT_CDF buffer fl_cdf_buffer {
    float fl_cdf[];
};

// The level is explicit, since neighbouring threads have no derivatives to choose one by.
vec3 fl_environment_radiance(vec2 uv) { return textureLod(fl_radiance_texture, uv, 0.0).rgb; }
vec3 fl_environment_irradiance(vec2 uv) { return textureLod(fl_irradiance_texture, uv, 0.0).rgb; }
float fl_environment_cdf(int cell) { return fl_cdf[cell]; }
#else
// Nothing reaches these, but GLSL wants a body for a function that even a dead branch calls.
vec3 fl_environment_radiance(vec2 uv) { return vec3(0.0); }
vec3 fl_environment_irradiance(vec2 uv) { return vec3(0.0); }
float fl_environment_cdf(int cell) { return 0.0; }
#endif

#endif
