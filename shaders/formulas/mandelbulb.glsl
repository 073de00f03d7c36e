// The Mandelbulb of White and Nylander: z -> z^power + c, in spherical coordinates.
// The distance is an estimate, about half the true one.
// @default camera.eye = 1.9, -1.9, 1.3
// @default colour.scale = 1.1
// @default colour.offset = -0.3
// @default light.occlusion_strength = 0.8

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

// Each of the next two returns z^power, and |z|^(power - 1) in w.

real4 power_by_angles(real3 z, real radius_squared)
{
    float inverse_radius = inversesqrt(float(radius_squared));
    float theta = power * floret_acos(float(z.z) * inverse_radius);
    // Multiplying the latitude is the same as multiplying the polar angle and adding a constant.
    theta += latitude ? (1.0 - power) * radians(90.0) : 0.0;
    float phi = power * atan(float(z.y), float(z.x) + 1e-30);
    float grown = exp2(0.5 * power * log2(float(radius_squared)));
    return grown * vec4(sin(theta) * vec2(cos(phi), sin(phi)), cos(theta), inverse_radius);
}

// To multiply an angle by a whole number is to raise a complex number to that power.
real4 power_by_squaring(real3 z, real rho_squared, real radius_squared, int n)
{
    real inverse_rho = inversesqrt(rho_squared);
    real2 around = floret_complex_power(z.xy * inverse_rho, 1.0, n);
    real2 meridian = real2(z.z, rho_squared * inverse_rho);
    meridian = latitude ? floret_complex_power(meridian.yx, radius_squared, n).yx
                        : floret_complex_power(meridian, radius_squared, n);
    real stretch = floret_whole_power(radius_squared, n / 2);
    if (n % 2 == 0) stretch *= inversesqrt(radius_squared);
    return real4(meridian.y * around, meridian.x, stretch);
}

float de(real3 p)
{
    bool whole = floret_integer_powers && power == floor(power) && power >= 2.0 && power < 64.0;
    real3 z = p, c = julia ? julia_c : p;
    real rho_squared = z.x * z.x + (z.y * z.y + 1e-30), radius_squared = z.z * z.z + rho_squared;
    // Far away the estimate outgrows the true distance.
    float most = max(sqrt(float(radius_squared)) - 2.0, 1.0);
    float derivative = 1.0, nearest = float(radius_squared), passes = 0.0;
    for (int i = 0; i < iterations && radius_squared <= escape_radius * escape_radius; i++) {
        nearest = min(nearest, float(radius_squared));
        real4 raised = whole ? power_by_squaring(z, rho_squared, radius_squared, int(power))
                             : power_by_angles(z, radius_squared);
        derivative = abs(power) * float(raised.w) * derivative + (julia ? 0.0 : 1.0);
        z = raised.xyz + c;
        passes++;
        rho_squared = z.x * z.x + (z.y * z.y + 1e-30);
        radius_squared = z.z * z.z + rho_squared;
    }
    floret_trap = nearest;
    // How far the last step overshot the bailout tells the fraction of an iteration.
    float overshoot = log(max(float(radius_squared), 1.001)) / log(max(bailout * bailout, 1.001));
    floret_iteration = max(passes - log(max(overshoot, 1.0)) / log(max(abs(power), 1.001)), 0.0);
    return min(0.25 * log(float(radius_squared)) * sqrt(float(radius_squared)) / derivative, most);
}
