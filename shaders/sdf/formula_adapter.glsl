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

float fl_run_formula(fl_real3 fl_point)
{
    fl_begin_orbit(0);
    return fl_formula_distance(fl_point);
}

vec2 fl_estimates(fl_real3 fl_point)
{
    return fl_estimates_of_one(fl_run_formula(fl_point));
}

fl_query_result fl_query_formula(fl_real3 fl_point, int fl_part)
{
    return fl_end_orbit(fl_run_formula(fl_point), 0);
}

vec3 fl_formula_colour(int fl_object, fl_real3 fl_point, vec3 fl_normal)
{
#if FL_HOOK_COLOUR
    return floret_colour(vec3(fl_point), fl_normal);
#else
    return fl_unpainted;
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

#if FL_AS_WRITTEN
vec4 fl_formula_pixel(vec2 fl_frag_coord)
{
    return floret_main_image(fl_frag_coord);
}
#endif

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
