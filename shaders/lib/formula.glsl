// The tracer's side of the formula. The formula's text comes last in the program, between
// formula_prologue.glsl and formula_adapter.glsl, so these are only declarations.

// The precision of points in space. Distances, directions and light are always floats.
#if FL_DOUBLE
#define fl_real double
#define fl_real2 dvec2
#define fl_real3 dvec3
#define fl_real4 dvec4
#else
#define fl_real float
#define fl_real2 vec2
#define fl_real3 vec3
#define fl_real4 vec4
#endif
// Two doubles, from their bits.
#define FL_DOUBLES(bits) dvec2(packDouble2x32(uvec2((bits).xy)), packDouble2x32(uvec2((bits).zw)))

const float fl_pi = 3.14159265;

float fl_estimate(fl_real3 p);
// The last estimate's orbit trap. Where nobody reads it, the compiler drops its arithmetic.
float fl_trap();
// Likewise, the iteration at which its orbit left.
float fl_iteration();
// Whether the orbit went through a float on the way.
bool fl_was_rounded();
// What the formula paints a point, and the sky, if it does.
vec3 fl_formula_colour(fl_real3 p, vec3 normal);
vec3 fl_formula_background(vec3 direction);
// The surface lies inside both; zero where the formula gives none.
float fl_bounding_radius();
vec3 fl_bounding_box();
