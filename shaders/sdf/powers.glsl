// Powers of complex numbers and of points, for formulas.
#ifndef FL_SDF_POWERS_GLSL
#define FL_SDF_POWERS_GLSL

#include "core/common.glsl"
#include "core/real.glsl"
#include "core/workarounds.glsl"
#include "sdf/formula_state.glsl"

// The formula may treat whole-number powers without trigonometry.
const bool floret_integer_powers = FL_SHORTCUT_INTEGER_POWERS;

// Whole powers go up to 63, so their leading one is at most bit 5. Squaring and multiplying looks
// at the bits below the leading one, of which this is the highest.
const int fl_highest_following_bit = 4;

// Returns 1 / sqrt(x). In doubles, a float's answer and one correction are quicker than the
// built-in.
fl_real floret_inverse_root(fl_real x)
{
    fl_real root = inversesqrt(float(x));
    if (FL_DOUBLE) {
        // The first terms of the series for (1 - error)^(-1/2).
        fl_real error = 1.0 - x * root * root;
        root += root * error * (0.5 + 0.375 * error);
    }
    return root;
}

fl_real2 floret_complex_multiply(fl_real2 a, fl_real2 b)
{
    return fl_real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Raises a complex number, whose squared length is `norm`, to a power from 1 to 63, by squaring and
// multiplying. For a constant power the loop and its tests fold away, leaving three instructions
// per squaring.
fl_real2 floret_complex_power(fl_real2 z, fl_real norm, int power)
{
    fl_real2 result = z;
    fl_real result_norm = norm;
    [[unroll]] for (int bit = fl_highest_following_bit; bit >= 0; bit--) {
        if ((power >> bit) < 2) continue; // the leading one is not above this bit
        // Square: x^2 - y^2 is 2 x^2 - norm.
        fl_real twice = 2.0 * result.x;
        result = fl_real2(twice * result.x - result_norm, twice * result.y);
        result_norm *= result_norm;
        if (((power >> bit) & 1) == 0) continue;
        result = floret_complex_multiply(result, z);
        result_norm *= norm;
    }
    return result;
}

// Raises a real number to a power from 1 to 63, in the same way.
fl_real floret_whole_power(fl_real base, int power)
{
    fl_real result = base;
    [[unroll]] for (int bit = fl_highest_following_bit; bit >= 0; bit--) {
        if ((power >> bit) < 2) continue;
        result *= result;
        if (((power >> bit) & 1) != 0) result *= base;
    }
    return result;
}

// The Mandelbulb's square, with the latitude doubled and then negated.
fl_real3 floret_bulb_square(fl_real3 z)
{
    fl_real rho_squared = dot(z.xy, z.xy) + 1e-30;
    fl_real2 around = floret_complex_multiply(z.xy, z.xy) * (1.0 - z.z * z.z / rho_squared);
    return fl_real3(around, -2.0 * z.z * sqrt(rho_squared));
}

// As acos, which drivers get wrong by up to 2e-4, but good to 2e-8 (Abramowitz and Stegun 4.4.46).
float floret_acos(float cosine)
{
    float x = min(abs(cosine), 1.0);
    float series = ((-0.0012624911 * x + 0.0066700901) * x - 0.0170881256) * x + 0.0308918810;
    series = (((series * x - 0.0501743046) * x + 0.0889789874) * x - 0.2145988016) * x;
    float angle = sqrt(1.0 - x) * (series + 1.5707963050);
    return cosine < 0.0 ? fl_pi - angle : angle;
}

// floret_bulb_power for any power, by trigonometry in floats.
fl_real4 fl_power_by_angles(fl_real3 z, fl_real radius_squared, float power, bool latitude)
{
    floret_rounded = true;
    // To spherical coordinates, with both angles multiplied.
    float inverse_radius = inversesqrt(float(radius_squared));
    float theta = power * floret_acos(float(z.z) * inverse_radius);
    // Multiplying the latitude is the same as multiplying the polar angle and adding a constant.
    theta += latitude ? (1.0 - power) * radians(90.0) : 0.0;
    float phi = power * atan(float(z.y), float(z.x) + 1e-30); // atan(0, 0) is undefined
    // And back, with the radius raised.
    float raised_radius = exp2(0.5 * power * log2(float(radius_squared)));
    vec2 angles = fl_wrap_angles(vec2(theta, phi)), sines = sin(angles), cosines = cos(angles);
    return raised_radius * vec4(sines.x * vec2(cosines.y, sines.y), cosines.x, inverse_radius);
}

// floret_bulb_power for a whole power n, with no trigonometry: raising a complex number to the
// power n multiplies its angle by n.
fl_real4 fl_power_by_squaring(fl_real3 z, fl_real rho_squared, fl_real radius_squared, int n,
                              bool latitude)
{
    // The azimuth, as a complex number of length one.
    fl_real inverse_rho = floret_inverse_root(rho_squared);
    fl_real2 around = floret_complex_power(z.xy * inverse_rho, 1.0, n);
    // The polar angle and the radius, as a complex number in the plane of the meridian.
    fl_real2 meridian = fl_real2(z.z, rho_squared * inverse_rho);
    meridian = latitude ? floret_complex_power(meridian.yx, radius_squared, n).yx
                        : floret_complex_power(meridian, radius_squared, n);
    // |z|^(n - 1), for the derivative.
    fl_real stretch = floret_whole_power(radius_squared, n / 2);
    if (n % 2 == 0) stretch *= floret_inverse_root(radius_squared);
    return fl_real4(meridian.y * around, meridian.x, stretch);
}

// Returns the Mandelbulb's z^power, and |z|^(power - 1) in w. `rho_squared` is |z.xy|^2 and
// `radius_squared` is |z|^2, which the caller has already. With `latitude`, theta is measured from
// the equator. Angles have only a float's digits, so doubles do without them wherever they can.
fl_real4 floret_bulb_power(fl_real3 z, fl_real rho_squared, fl_real radius_squared, float power,
                           bool latitude)
{
    bool is_whole = (floret_integer_powers || FL_DOUBLE) && power == floor(power) &&
                    power >= 2.0 && power < 64.0;
    return is_whole ? fl_power_by_squaring(z, rho_squared, radius_squared, int(power), latitude)
                    : fl_power_by_angles(z, radius_squared, power, latitude);
}

#endif
