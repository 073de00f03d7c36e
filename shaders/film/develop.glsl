// From linear light to the picture's 8-bit sRGB.

// After Sobotka's AgX: the primaries are drawn in, so that bright colours fade to white instead of
// clipping, and a sigmoid maps 16.5 stops. Its polynomial is Wrensch's fit.
vec3 fl_agx(vec3 light)
{
    const mat3 inset = mat3(0.8425, 0.0423, 0.0424, 0.0784, 0.8785, 0.0784, 0.0792, 0.0792, 0.8791);
    vec3 x = clamp((log2(max(inset * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(inverse(inset) * x, 1e-10), vec3(2.2));
}

vec3 fl_tone_map(vec3 light)
{
#if FL_HAS_AGX
    if (fl_frame.tone_map == FL_TONE_AGX) return fl_agx(light);
#endif
    if (fl_frame.tone_map == FL_TONE_REINHARD) return light / (1.0 + light);
    // Narkowicz's 2016 fit to the ACES curve.
    if (fl_frame.tone_map == FL_TONE_ACES) {
        vec3 x = 0.6 * light;
        return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    }
    return light;
}

vec3 fl_encode_srgb(vec3 linear)
{
    vec3 curve = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return min(12.92 * linear, curve);
}

// Takes the mean of the samples. The colour that comes back is not multiplied by its alpha.
vec4 fl_develop(vec4 mean)
{
    float gain = fl_frame.exposure, alpha = 1.0;
#if FL_HAS_METER
    if (fl_frame.is_metered != 0) gain *= exp2(fl_tally.stops);
#endif
#if FL_HAS_TRANSPARENCY
    if (fl_frame.is_transparent != 0) alpha = mean.a;
    gain /= max(alpha, 1e-9);
#endif
    return vec4(min(fl_encode_srgb(fl_tone_map(min(mean.rgb * gain, 1e6))), 1.0), alpha);
}

// Roberts's R2 sequence over the pixel grid: as even as a Bayer matrix, with no pattern to see.
uint fl_dither(ivec2 pixel, vec4 developed)
{
    float noise = float(pixel.x * int(0xc13fa9a9u) + pixel.y * int(0x91e10da5u)) * exp2(-32.0);
    return packUnorm4x8(vec4(developed.rgb + noise * fl_frame.dither, developed.a));
}
