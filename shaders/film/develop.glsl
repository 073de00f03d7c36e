// From linear light to the picture's 8-bit sRGB.

vec3 fl_tone_map(vec3 light)
{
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

uint fl_develop(vec3 light)
{
    vec3 exposed = min(light * fl_frame.exposure, 1e6);
    return packUnorm4x8(vec4(fl_encode_srgb(fl_tone_map(exposed)), 1.0));
}
