// Trigonometry, logarithms and powers of reals, for formulas. GLSL has them only for floats. The
// versions for doubles are good to a few last digits, and cost some tens of instructions.
#ifndef FL_SDF_REAL_FUNCTIONS_GLSL
#define FL_SDF_REAL_FUNCTIONS_GLSL

#include "core/real.glsl"
#include "core/workarounds.glsl"

#if FL_DOUBLE

const double floret_pi = 3.14159265358979323846lf;
const double fl_log_two = 0.69314718055994530942lf;

// The cosine in x and the sine in y, by Taylor's series about the nearest quarter turn.
dvec2 floret_cos_sin(double angle)
{
    double quarters = roundEven(angle * (2.0 / floret_pi));
    double x = fma(quarters, -0.5 * floret_pi, angle);
    // Horner's scheme for both series at once. |x| <= pi / 4, so terms beyond x^17 do not count.
    dvec2 sums = dvec2(1.0);
    [[unroll]] for (int n = 16; n >= 2; n -= 2)
        sums = 1.0 - (x * x) * sums * (1.0 / dvec2(n * (n - 1), n * (n + 1)));
    sums.y *= x;
    // Turn the result on by the whole quarters.
    if ((int(quarters) & 1) != 0) sums = dvec2(-sums.y, sums.x);
    return (int(quarters) & 2) != 0 ? -sums : sums;
}

// Takes a float's answer, and turns the point back by it. The angle that is left is so small that
// two terms of atan's series give it.
double floret_atan(double y, double x)
{
    if (x == 0.0 && y == 0.0) return 0.0;
    double guess = atan(float(y), float(x));
    dvec2 turn = floret_cos_sin(guess);
    double rest = (y * turn.x - x * turn.y) / (x * turn.x + y * turn.y);
    return guess + rest - rest * rest * rest * (1.0lf / 3.0);
}

// Taylor's series about the nearest power of two.
double floret_exp(double exponent)
{
    double doublings = roundEven(exponent * (1.0 / fl_log_two));
    double x = fma(doublings, -fl_log_two, exponent), sum = 1.0;
    [[unroll]] for (int n = 13; n >= 1; n--) sum = 1.0 + x * sum * (1.0lf / n);
    // The limits of 1000 keep the result within a double's range, beyond which ldexp is undefined.
    return doublings < -1000.0 ? 0.0 : ldexp(sum, min(int(doublings), 1000));
}

// A float's answer for the significand, and the series of log(1 + rest) for what that leaves.
double floret_log(double x)
{
    int doublings;
    double significand = frexp(x, doublings);
    double guess = log(float(significand)), rest = significand * floret_exp(-guess) - 1.0;
    return doublings * fl_log_two + guess + rest * (1.0 - rest * (0.5 - rest * (1.0lf / 3.0)));
}

#else

const float floret_pi = 3.14159265358979323846;

vec2 floret_cos_sin(float angle)
{
    float wrapped = fl_wrap_angles(vec2(angle)).x;
    return vec2(cos(wrapped), sin(wrapped));
}

float floret_atan(float y, float x) { return x == 0.0 && y == 0.0 ? 0.0 : atan(y, x); }
float floret_exp(float exponent) { return exp(exponent); }
float floret_log(float x) { return log(x); }

#endif

fl_real floret_cos(fl_real angle) { return floret_cos_sin(angle).x; }
fl_real floret_sin(fl_real angle) { return floret_cos_sin(angle).y; }

// A sine that rounding has put beyond one counts as one.
fl_real floret_asin(fl_real sine)
{
    return floret_atan(sine, sqrt(max((1.0 - sine) * (1.0 + sine), 0.0)));
}

// A negative base gives what multiplying would, if the exponent is whole.
fl_real floret_power(fl_real base, fl_real exponent)
{
    if (exponent == 1.0) return base;
    if (exponent == 2.0) return base * base;
    if (base == 0.0) return exponent == 0.0 ? 1.0 : 0.0;
    fl_real size = floret_exp(exponent * floret_log(abs(base)));
    return base < 0.0 && fract(0.5 * exponent) == 0.5 ? -size : size;
}

// As floret_rotation, with all the digits of a real. In a deep view, the rounding of a float's
// matrix would move the picture.
floret_matrix floret_real_rotation(fl_real3 angles_in_degrees)
{
    if (angles_in_degrees == fl_real3(0.0)) return floret_matrix(1.0);
    fl_real3 angles = angles_in_degrees * (floret_pi / 180.0);
    fl_real2 x = floret_cos_sin(angles.x);
    fl_real2 y = floret_cos_sin(angles.y);
    fl_real2 z = floret_cos_sin(angles.z);
    return floret_matrix(z.x, z.y, 0, -z.y, z.x, 0, 0, 0, 1) *
           floret_matrix(y.x, 0, -y.y, 0, 1, 0, y.y, 0, y.x) *
           floret_matrix(1, 0, 0, 0, x.x, x.y, 0, -x.y, x.x);
}

#endif
