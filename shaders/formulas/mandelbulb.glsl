// The Mandelbulb of White and Nylander: z -> z^power + c, in spherical coordinates.
// The distance is an estimate, about half the true one.
// @default camera.eye = 1.7, -1.7, 1.2

uniform float power = 8.0;     // [2, 16] within [-1000, 1000] Multiplies both angles
uniform int iterations = 10;   // [1, 30] within [1, 10000] More give finer detail
uniform float bailout = 4.0;   // [2, 16] within [1, 1e9] An orbit beyond this radius has escaped
uniform bool latitude = false; // Measure theta from the equator instead of from the pole
uniform bool julia = false;    // Add julia_c instead of the point itself
uniform real3 julia_c = real3(0.45, 0.5, -0.6); // [-1.5, 1.5] The constant of Julia mode

// An orbit's last step must not overflow, whatever the power.
float escape_radius = min(bailout, exp2(60.0 / max(power, 1.0)));

// Beyond this radius, |z|^power - |c| exceeds |z|, and the orbit only grows.
float floret_bounding_radius()
{
    if (power < 1.5) return 0.0;
    return max(exp2(1.0 / (power - 1.0)), julia ? float(length(julia_c)) : 0.0);
}

// The direction of z^power, as (cos, sin) of theta and then of phi.
real4 multiply_angles(real3 z, real radius_squared)
{
    z.x += 1e-18; // on the axis, phi is zero
    real rho_squared = dot(z.xy, z.xy), inverse_rho = inversesqrt(rho_squared);
    real2 meridian = real2(z.z, rho_squared * inverse_rho);
    if (latitude) meridian = meridian.yx;
    if (floret_integer_powers && power == floor(power) && power >= 2.0 && power < 64.0)
        return real4(floret_unit_power(meridian * inversesqrt(radius_squared), int(power)),
                     floret_unit_power(z.xy * inverse_rho, int(power)));
    float theta = power * atan(float(meridian.y), float(meridian.x));
    float phi = power * atan(float(z.y), float(z.x));
    return real4(cos(theta), sin(theta), cos(phi), sin(phi));
}

// |z|^(power - 1)
real stretch_at(real radius_squared)
{
    if (floret_integer_powers && power == floor(power) && power >= 2.0 && power < 64.0)
        return floret_whole_power(radius_squared * inversesqrt(radius_squared), int(power) - 1);
    return exp2(log2(float(radius_squared)) * 0.5 * (power - 1.0));
}

float de(real3 p)
{
    real3 z = p, c = julia ? julia_c : p;
    real radius_squared = dot(z, z) + 1e-30;
    // Far away the estimate outgrows the true distance.
    float most = max(float(radius_squared * inversesqrt(radius_squared)) - 2.0, 1.0);
    float derivative = 1.0, nearest = float(radius_squared);
    for (int i = 0; i < iterations && radius_squared <= escape_radius * escape_radius; i++) {
        nearest = min(nearest, float(radius_squared));
        real stretch = stretch_at(radius_squared);
        real4 angles = multiply_angles(z, radius_squared);
        derivative = abs(power) * float(stretch) * derivative + (julia ? 0.0 : 1.0);
        real2 meridian = (latitude ? angles.yx : angles.xy) *
                         (stretch * (radius_squared * inversesqrt(radius_squared)));
        z = real3(meridian.y * angles.zw, meridian.x) + c;
        radius_squared = dot(z, z) + 1e-30;
    }
    floret_trap = nearest;
    float radius = sqrt(float(radius_squared));
    return min(0.5 * radius * log(radius) / derivative, most);
}
