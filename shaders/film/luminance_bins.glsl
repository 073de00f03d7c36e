// The bins of the histogram behind automatic exposure. Each stop is cut into equal parts.
#ifndef FL_FILM_LUMINANCE_BINS_GLSL
#define FL_FILM_LUMINANCE_BINS_GLSL

#include "core/interface/meter.glsl"

// A float's exponent and first bits are a logarithm that every processor agrees on.
int fl_bin_of(vec3 radiance)
{
    const int mantissa_bits = 23, exponent_bias = 127;
    // The weights are those of Rec. 709. `precise` makes every driver round as the host does.
    precise float luminance = (0.2126 * radiance.r + 0.7152 * radiance.g) + 0.0722 * radiance.b;
    int logarithm = floatBitsToInt(luminance) >> (mantissa_bits - FL_BIN_BITS);
    const int darkest = (exponent_bias + FL_DARKEST_STOP) << FL_BIN_BITS;
    return clamp(logarithm - darkest, 0, FL_BINS - 1);
}

// The base-2 logarithm of the luminance in the middle of a bin.
float fl_stops_of_bin(int bin)
{
    const int bins_per_stop = 1 << FL_BIN_BITS;
    float mantissa = 1.0 + (float(bin % bins_per_stop) + 0.5) / bins_per_stop;
    return float(FL_DARKEST_STOP + (bin >> FL_BIN_BITS)) + log2(mantissa);
}

#endif
