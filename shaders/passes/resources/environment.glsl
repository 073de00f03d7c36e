// The environment, as renderer/scene/environment.c lays it out, and the functions that
// shading/environment.glsl declares.
#ifndef FL_PASSES_RESOURCES_ENVIRONMENT_GLSL
#define FL_PASSES_RESOURCES_ENVIRONMENT_GLSL

#include "core/common.glsl"
#include "core/interface/bindings.glsl"
#include "core/interface/environment.glsl"
#include "core/uniforms.glsl"
#include "shading/environment.glsl"

#if FL_HAS_ENVIRONMENT
layout(binding = FL_BINDING_ENVIRONMENT) restrict readonly buffer fl_environment_buffer {
    uint fl_environment[];
};

// Bilinear filtering of an image that is twice as wide as high, and wraps from side to side. A
// texel is RGBE: three bytes, and their shared exponent.
vec3 fl_filter_panorama(int start, int rows, vec2 uv)
{
    const float exponent_bias = 128.0 + 8.0; // the format's own, and the bits of a byte
    vec2 at = uv * vec2(2 * rows, rows) - 0.5;
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i % 2, i / 2), texel = ivec2(floor(at)) + corner;
        int column = int(uint(texel.x + 2 * rows) % uint(2 * rows));
        int row = clamp(texel.y, 0, rows - 1);
        uint word = fl_environment[start + row * 2 * rows + column];
        vec3 mantissas = vec3(word & 255u, (word >> 8) & 255u, (word >> 16) & 255u);
        vec2 weights = mix(1.0 - fract(at), fract(at), bvec2(corner));
        sum += weights.x * weights.y * mantissas * exp2(float(word >> 24) - exponent_bias);
    }
    return sum;
}

vec3 fl_environment_radiance(vec2 uv)
{
    return fl_filter_panorama(FL_TEXELS_START, fl_sky().environment_rows, uv);
}

vec3 fl_environment_irradiance(vec2 uv)
{
    return fl_filter_panorama(0, FL_IRRADIANCE_ROWS, uv);
}

float fl_environment_cdf(int cell)
{
    return uintBitsToFloat(fl_environment[FL_IMPORTANCE_START + cell]);
}
#else
// Nothing reaches these, but GLSL wants a body for a function that even a dead branch calls.
vec3 fl_environment_radiance(vec2 uv) { return vec3(0.0); }
vec3 fl_environment_irradiance(vec2 uv) { return vec3(0.0); }
float fl_environment_cdf(int cell) { return 0.0; }
#endif

#endif
