// What a formula may use: see docs/formulas.md.

// The host starts each variable that has no initialiser at zero, with "= {}".
#extension GL_EXT_null_initializer : require

#if FL_REAL_TYPES
#define real fl_real
#define real2 fl_real2
#define real3 fl_real3
#define real4 fl_real4
#endif

// A parameter has three rows: its integers or floats, and then its doubles.
#define fl_row(index, row) fl_frame.parameters[3 * index + row]
#define fl_double_rows(index) dvec4(FL_DOUBLES(fl_row(index, 1)), FL_DOUBLES(fl_row(index, 2)))
#if FL_SHORTCUT_CONSTANTS
#define fl_parameter(index) (fl_is_constant[index] ? fl_constants[index] : fl_row(index, 0))
#define fl_double_parameter(index)                                                                 \
    (fl_is_constant[index] ? fl_double_constant(index) : fl_double_rows(index))
#else
#define fl_parameter(index) fl_row(index, 0)
#define fl_double_parameter fl_double_rows
#endif
#define fl_float_parameter(index) intBitsToFloat(fl_parameter(index))
#if FL_DOUBLE
#define fl_real_parameter fl_double_parameter
#else
#define fl_real_parameter fl_float_parameter
#endif

float floret_time = fl_frame.time; // in seconds
vec3 floret_eye = fl_frame.eye, floret_up = -normalize(fl_frame.down);
vec3 floret_target = fl_frame.eye + fl_frame.forward * fl_frame.target_distance;

// How far an orbit from p must be magnified before floats can take over. Zero in a shallow view.
float floret_floats_from(fl_real3 p)
{
#if FL_DOUBLE
    return 5e-5 / (min(fl_frame.hit_slope, 1e-3) * length(fl_from_eye(p)) + 1e-30);
#else
    return 0.0;
#endif
}
const bool floret_has_doubles = FL_DOUBLE != 0;

// The host writes this after the formula, to call its estimator by whatever name and type it has.
float fl_formula_distance(fl_real3 p);

// Set this in de() to choose the point's place in the gradient.
float floret_trap = 0.6;
// And this, to colour by something better than the number of passes through the formula's loops.
float floret_iteration = -1.0;
// And this, if an orbit of reals had to pass through a float, so that deep views get their warning.
bool floret_rounded = false;

// The host wraps the condition of each of the formula's loops in FL_LOOP.
float fl_loop_passes = 0.0;
bool fl_note_pass()
{
    fl_loop_passes++;
    FL_IF_COUNTING(fl_count_lanes(FL_COUNT_LOOP_BUSY));
    return true;
}
#if FL_COUNTING || FL_HAS_OTHER_COLOURS
#define FL_LOOP(condition) (condition && fl_note_pass())
#else
#define FL_LOOP(condition) condition
#endif

// The host puts this in place of a user's pow, which GLSL leaves undefined for a negative base. A
// whole exponent gives the same result as multiplying. For a constant exponent the tests fold away.
float fl_pow(float base, float exponent)
{
    float size = pow(exponent == floor(exponent) ? abs(base) : base, exponent);
    bool is_odd = fract(0.5 * exponent) == 0.5;
    return is_odd && base < 0.0 ? -size : size;
}
vec2 fl_pow(vec2 x, vec2 y) { return vec2(fl_pow(x.x, y.x), fl_pow(x.y, y.y)); }
vec3 fl_pow(vec3 x, vec3 y) { return vec3(fl_pow(x.xy, y.xy), fl_pow(x.z, y.z)); }
vec4 fl_pow(vec4 x, vec4 y) { return vec4(fl_pow(x.xy, y.xy), fl_pow(x.zw, y.zw)); }

// The formula may treat whole-number powers without trigonometry.
const bool floret_integer_powers = FL_SHORTCUT_INTEGER_POWERS != 0;

#include "lib/powers.glsl"
#include "lib/shapes.glsl"
