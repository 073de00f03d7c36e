// All that a formula may use: see docs/formulas.md. It stands just before the formula's text.
#ifndef FL_SDF_FORMULA_PROLOGUE_GLSL
#define FL_SDF_FORMULA_PROLOGUE_GLSL

#include "core/eye.glsl"
#include "core/interface/calls.glsl"
#include "core/real.glsl"
#include "core/srgb.glsl"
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
#include "sdf/screen_derivatives.glsl"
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

// passes/calls.comp defines these two. It gives each pixel a time and a frame number of its own,
// which the first returns.
vec2 fl_probed_moment();
void fl_record_call(int site, vec4 point_and_order, mat3x4 results);

#if FL_RECORDS_CALLS
float floret_time = fl_probed_moment().x;
int floret_frame = int(fl_probed_moment().y);
#else
float floret_time = fl_frame().time; // in seconds
int floret_frame = fl_frame().number;
#endif
float floret_frame_rate = fl_frame().rate;
// A distance field must be the same at every size, so only a shader that runs as written gets the
// picture's own.
vec2 floret_resolution = FL_AS_WRITTEN && !FL_RECORDS_CALLS
                             ? vec2(fl_camera().image_size)
                             : vec2(FL_NOMINAL_WIDTH, FL_NOMINAL_HEIGHT);
vec3 floret_eye = fl_camera().eye;
vec3 floret_up = -normalize(fl_camera().down);
vec3 floret_target = fl_camera().eye + fl_camera().forward * fl_camera().target_distance;

// An object's formula has a space of its own. These are two lengths in that space: the distance
// from the eye to the point that is being evaluated, and one unit of the world.
float fl_local_eye_distance = 0.0;
float fl_local_unit = 1.0;

// The estimate below which a camera ray hits at p, in the formula's own units.
float floret_hit_threshold(fl_real3 p)
{
    if (fl_fixed_threshold() > 0.0) return fl_fixed_threshold() * fl_local_unit;
    float distance = FL_HAS_OBJECTS ? fl_local_eye_distance : length(fl_from_eye(p));
    return fl_marching().hit_slope * distance;
}

// Returns how much an orbit from p must have magnified space before floats are precise enough to go
// on with it. It is zero if the frame uses no doubles.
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
