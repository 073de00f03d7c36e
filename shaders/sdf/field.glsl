// The distance field as the tracer sees it: the formula, with every evaluation counted.
//
// Drivers inline every call, so each call site holds a copy of the whole formula. Keep them few,
// and keep the loops around them rolled: with a copy for each tap of the normal and of ambient
// occlusion, the program outgrows the instruction cache and the Mandelbulb takes 45% longer.
#ifndef FL_SDF_FIELD_GLSL
#define FL_SDF_FIELD_GLSL

#include "core/counting.glsl"
#include "sdf/formula.glsl"

// Returns the estimates to what is opaque and to glass, as fl_estimates does. Marching uses this.
vec2 fl_distances(fl_real3 p)
{
    if (FL_COUNTING) fl_begin_evaluation(p);
    vec2 estimates = fl_estimates(p);
    if (FL_COUNTING) fl_end_evaluation();
    return estimates;
}

// Returns the estimate to one part of the scene: fl_everything, fl_opaque or fl_glass.
float fl_distance(fl_real3 p, int part)
{
    return fl_estimate_of(fl_distances(p), part);
}

// Returns that estimate together with the orbit and the object, which shading a hit needs.
fl_query_result fl_query(fl_real3 p, int part)
{
    if (FL_COUNTING) fl_begin_evaluation(p);
    fl_query_result result = fl_query_formula(p, part);
    if (FL_COUNTING) fl_end_evaluation();
    return result;
}

#endif
