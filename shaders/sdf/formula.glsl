// The tracer's side of the formula. These are only declarations: the formula's text comes last in
// the program, between formula_prologue.glsl and an adapter, which defines them. That is
// formula_adapter.glsl, or for a scene with objects objects_adapter.glsl.
#ifndef FL_SDF_FORMULA_GLSL
#define FL_SDF_FORMULA_GLSL

#include "core/real.glsl"

// The parts of the scene that a ray or a query may be about. Glass has a distance of its own, so
// that shadow rays can pass it, and so that a ray within it can hit an opaque object in the glass.
const int fl_everything = 0;
const int fl_opaque = 1;
const int fl_glass = 2;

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
    int object;       // whose surface is nearest, counted from zero
};

// The estimates of the distances from `p` to what is opaque, in x, and to glass, in y. Either is
// fl_huge if there is none.
vec2 fl_estimates(fl_real3 p);
// The estimate for one part, with the orbit and the object that it came from.
fl_query_result fl_query_formula(fl_real3 p, int part);

float fl_estimate_of(vec2 estimates, int part)
{
    if (!FL_HAS_GLASS || part == fl_opaque) return estimates.x;
    return part == fl_glass ? estimates.y : min(estimates.x, estimates.y);
}

// The albedo that an object's formula gives a point, and the radiance that the formula gives the
// background. The point and its normal are in that formula's space.
vec3 fl_formula_colour(int object, fl_real3 p, vec3 normal);
vec3 fl_formula_background(vec3 direction);
const vec3 fl_unpainted = vec3(0.8); // the albedo of a formula that has no floret_colour

// For a Shadertoy shader that runs as written: the colour that its mainImage gives a place.
vec4 fl_formula_pixel(vec2 frag_coord);

// The surface lies inside this sphere and this box, both about the origin. The box is given by half
// its size. Each is zero if the formula gives none.
float fl_bounding_radius();
vec3 fl_bounding_box();

// The tracer sets this for the one evaluation whose orbit will colour the surface. A sequence whose
// colour has an orbit of its own follows that orbit only then.
bool floret_needs_colour = false;

#endif
