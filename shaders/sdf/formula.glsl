// The tracer's side of the formula. These are only declarations: the formula's text comes last in
// the program, between formula_prologue.glsl and formula_adapter.glsl, and the adapter defines
// them.
#ifndef FL_SDF_FORMULA_GLSL
#define FL_SDF_FORMULA_GLSL

#include "core/real.glsl"

// What the formula's orbit did, for colouring. Where nobody reads a member, the compiler drops the
// arithmetic behind it.
struct fl_orbit_data {
    float trap;      // the formula's orbit trap
    float iteration; // at which the orbit escaped; it may have a fraction
};

struct fl_query_result {
    float distance; // the estimate
    fl_orbit_data orbit;
    bool was_rounded; // an orbit of doubles went through a float
};

// The estimate of the distance from `p` to the surface, alone or with all that comes with it.
float fl_estimate(fl_real3 p);
fl_query_result fl_query_formula(fl_real3 p);

// The albedo that the formula gives a point, and the radiance that it gives the background.
vec3 fl_formula_colour(fl_real3 p, vec3 normal);
vec3 fl_formula_background(vec3 direction);

// The surface lies inside this sphere and this box, both about the origin. The box is given by half
// its size. Each is zero if the formula gives none.
float fl_bounding_radius();
vec3 fl_bounding_box();

#endif
