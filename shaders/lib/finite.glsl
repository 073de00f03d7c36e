// Tests for NaN and infinity. Vulkan lets a driver assume that neither occurs, and so delete isnan()
// or a comparison that only they fail. A test of the bits is integer arithmetic, and stays.

uint fl_magnitude_bits(float x)
{
    return floatBitsToUint(x) & 0x7fffffffu;
}

bool fl_is_nan(float x)
{
    return fl_magnitude_bits(x) > 0x7f800000u;
}

// False for NaN too. Floats of one sign are ordered as their bits are.
bool fl_magnitude_is_below(float x, float limit)
{
    return fl_magnitude_bits(x) < floatBitsToUint(limit);
}
