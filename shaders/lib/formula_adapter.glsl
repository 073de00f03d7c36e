// Connects the formula, which stands just above, to the declarations in formula.glsl. The formula's
// macros are in force here, so every name of ours starts with fl_.

float fl_estimate(fl_real3 fl_point)
{
    return float(de(fl_point));
}

float fl_trap()
{
    return floret_trap;
}

float fl_bounding_radius()
{
#if FL_HAS_BOUNDING_RADIUS
    return floret_bounding_radius();
#else
    return 0.0;
#endif
}

vec3 fl_bounding_box()
{
#if FL_HAS_BOUNDING_BOX
    return floret_bounding_box();
#else
    return vec3(0.0);
#endif
}
