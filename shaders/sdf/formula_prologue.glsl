// All that a formula may use: see docs/formulas.md. It stands just before the formula's text.
#ifndef FL_SDF_FORMULA_PROLOGUE_GLSL
#define FL_SDF_FORMULA_PROLOGUE_GLSL

#include "core/eye.glsl"
#include "core/real.glsl"
#include "core/texture.glsl"
#include "core/uniforms.glsl"
#include "sdf/combinations.glsl"
#include "sdf/folds.glsl"
#include "sdf/formula.glsl"
#include "sdf/formula_parameters.glsl"
#include "sdf/formula_state.glsl"
#include "sdf/noise.glsl"
#include "sdf/orbit.glsl"
#include "sdf/powers.glsl"
#include "sdf/primitives.glsl"
#include "sdf/real_functions.glsl"
#include "sdf/signed_pow.glsl"

// The host starts each variable that has no initialiser at zero, with "= {}".
#extension GL_EXT_null_initializer : require

// A formula that does not use these as types may use them as names.
#if FL_REAL_TYPES
#define real fl_real
#define real2 fl_real2
#define real3 fl_real3
#define real4 fl_real4
#endif

const bool floret_has_doubles = FL_DOUBLE;
const bool floret_has_textures = FL_HAS_FORMULA_TEXTURES;

float floret_time = fl_frame().time; // in seconds
vec3 floret_eye = fl_camera().eye;
vec3 floret_up = -normalize(fl_camera().down);
vec3 floret_target = fl_camera().eye + fl_camera().forward * fl_camera().target_distance;

// For an object, whose formula has a space of its own: the point's distance from the eye there,
// and the length there of one unit of the world.
float fl_local_eye_distance = 0.0;
float fl_local_unit = 1.0;

// The estimate below which a camera ray hits at p, in the formula's own units.
float floret_hit_threshold(fl_real3 p)
{
    if (fl_fixed_threshold() > 0.0) return fl_fixed_threshold() * fl_local_unit;
    float distance = FL_HAS_OBJECTS ? fl_local_eye_distance : length(fl_from_eye(p));
    return fl_marching().hit_slope * distance;
}

// How far an orbit from p must be magnified before floats can take over. Zero in a shallow view.
float floret_floats_from(fl_real3 p)
{
    const float min_float_detail = 5e-5; // about 400 steps of a float near one
    const float max_hit_slope = 1e-3;    // a coarse picture does not hand over any earlier
    float distance = FL_HAS_OBJECTS ? fl_local_eye_distance : length(fl_from_eye(p));
    float threshold = min(floret_hit_threshold(p), max_hit_slope * distance);
    return FL_DOUBLE ? min_float_detail / (threshold + 1e-30) : 0.0;
}

// The host writes this after the formula, to call its estimator by whatever name and type it has.
float fl_formula_distance(fl_real3 p);

#endif
