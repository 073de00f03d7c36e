// The host puts fl_pow in place of a user's pow, which GLSL leaves undefined for a negative base.
#ifndef FL_SDF_SIGNED_POW_GLSL
#define FL_SDF_SIGNED_POW_GLSL

// A whole exponent gives the same result as multiplying. For a constant exponent the tests fold
// away.
float fl_pow(float base, float exponent)
{
    float size = pow(exponent == floor(exponent) ? abs(base) : base, exponent);
    bool is_odd = fract(0.5 * exponent) == 0.5;
    return is_odd && base < 0.0 ? -size : size;
}

vec2 fl_pow(vec2 x, vec2 y) { return vec2(fl_pow(x.x, y.x), fl_pow(x.y, y.y)); }
vec3 fl_pow(vec3 x, vec3 y) { return vec3(fl_pow(x.xy, y.xy), fl_pow(x.z, y.z)); }
vec4 fl_pow(vec4 x, vec4 y) { return vec4(fl_pow(x.xy, y.xy), fl_pow(x.zw, y.zw)); }

#endif
