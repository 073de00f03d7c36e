// The sRGB transfer function, between linear light and the values that files hold.
#ifndef FL_CORE_SRGB_GLSL
#define FL_CORE_SRGB_GLSL

// The linear segment lies below the clamped curve exactly where it applies, so min() chooses
// between them without a branch. The constants are those of the sRGB standard.
vec3 fl_encode_srgb(vec3 linear)
{
    vec3 curve = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return min(12.92 * linear, curve);
}

vec3 fl_decode_srgb(vec3 encoded)
{
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

#endif
