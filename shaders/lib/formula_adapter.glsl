// Connects the formula, which stands just above, to the declarations in formula.glsl. The formula's
// names are in force here, so every name of ours starts with fl_.

#if FL_HOOK_INIT
bool fl_run_init()
{
    floret_init();
    return true;
}
bool fl_has_run_init = fl_run_init();
#endif

float fl_estimate(fl_real3 fl_point)
{
    fl_loop_passes = 0.0;
    return fl_formula_distance(fl_point);
}

float fl_iteration()
{
    return floret_iteration < 0.0 ? fl_loop_passes : floret_iteration;
}

vec3 fl_formula_colour(fl_real3 fl_point, vec3 fl_normal)
{
#if FL_HOOK_COLOUR
    return floret_colour(vec3(fl_point), fl_normal);
#else
    return vec3(0.8);
#endif
}

#if FL_HOOK_BACKGROUND
vec3 fl_formula_background(vec3 fl_direction)
{
    return floret_background(fl_direction);
}
#endif

bool fl_was_rounded()
{
    return floret_rounded;
}

float fl_trap()
{
    return floret_trap;
}

float fl_bounding_radius()
{
#if FL_HOOK_BOUNDING_RADIUS
    return floret_bounding_radius();
#else
    return 0.0;
#endif
}

vec3 fl_bounding_box()
{
#if FL_HOOK_BOUNDING_BOX
    return floret_bounding_box();
#else
    return vec3(0.0);
#endif
}
