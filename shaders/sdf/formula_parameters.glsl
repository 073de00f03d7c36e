// The host sets each of a formula's uniforms from one of fl_parameter, fl_float_parameter,
// fl_double_parameter and fl_real_parameter. They are macros, so that a program which uses no
// doubles holds none.
#ifndef FL_SDF_FORMULA_PARAMETERS_GLSL
#define FL_SDF_FORMULA_PARAMETERS_GLSL

#include "core/real.glsl"
#include "core/uniforms.glsl"

// A parameter's four doubles, which are in its second and third rows.
#define fl_double_rows(index)                                                                      \
    dvec4(FL_DOUBLES(fl_parameter_row(index, 1)), FL_DOUBLES(fl_parameter_row(index, 2)))

// With this shortcut the host declares the values that never change, for the driver to fold in.
#if FL_SHORTCUT_CONSTANTS
#define fl_parameter(index)                                                                        \
    (fl_is_constant[index] ? fl_constants[index] : fl_parameter_row(index, 0))
#define fl_double_parameter(index)                                                                 \
    (fl_is_constant[index] ? fl_double_constants[index] : fl_double_rows(index))
#else
#define fl_parameter(index) fl_parameter_row(index, 0)
#define fl_double_parameter fl_double_rows
#endif

#define fl_float_parameter(index) intBitsToFloat(fl_parameter(index))
#if FL_DOUBLE
#define fl_real_parameter fl_double_parameter
#define fl_real_rows fl_double_rows
#else
#define fl_real_parameter fl_float_parameter
#define fl_real_rows(index) intBitsToFloat(fl_parameter_row(index, 0))
#endif

#endif
