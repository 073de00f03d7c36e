// Connects the formula, which stands just above, to the declarations in formula.glsl. The formula's
// names and macros are in force here, so every name of ours starts with fl_, and no member of a
// struct is named. A hook exists only if the formula defines it, which is why these use #if.
#ifndef FL_SDF_FORMULA_ADAPTER_GLSL
#define FL_SDF_FORMULA_ADAPTER_GLSL

#include "sdf/formula_prologue.glsl"

#if FL_HOOK_INIT
// The initialiser of a global runs before main(), and after those of the formula's own globals.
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

fl_query_result fl_query_formula(fl_real3 fl_point)
{
    float fl_estimated = fl_estimate(fl_point);
    float fl_iteration = floret_iteration < 0.0 ? fl_loop_passes : floret_iteration;
    return fl_query_result(fl_estimated, fl_orbit_data(floret_trap, fl_iteration), floret_rounded);
}

vec3 fl_formula_colour(fl_real3 fl_point, vec3 fl_normal)
{
#if FL_HOOK_COLOUR
    return floret_colour(vec3(fl_point), fl_normal);
#else
    return vec3(0.8); // light grey
#endif
}

vec3 fl_formula_background(vec3 fl_direction)
{
#if FL_HOOK_BACKGROUND
    return floret_background(fl_direction);
#else
    return vec3(0.0);
#endif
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

#endif
