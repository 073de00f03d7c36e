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

// An orbit's last step must not overflow, whatever the power. 2^60 can still be squared in a float.
float escape_radius = min(bailout, exp2(60.0 / max(power, 1.0)));

// Beyond this radius, |z|^power - |c| exceeds |z|, and the orbit only grows.
float floret_bounding_radius()
{
    if (power < 1.5) return 0.0;
    return max(exp2(1.0 / (power - 1.0)), julia ? float(length(julia_c)) : 0.0);
}

float de(real3 p)
{
    real3 z = p, c = julia ? julia_c : p;
    // rho is the distance from the z axis. It is a divisor, so the small term keeps it above zero.
    real rho_squared = z.x * z.x + (z.y * z.y + 1e-30), radius_squared = z.z * z.z + rho_squared;
    // Far away the estimate outgrows the true distance.
    float most = max(sqrt(float(radius_squared)) - 2.0, 1.0);
    float derivative = 1.0, nearest = float(radius_squared), passes = 0.0;
    for (int i = 0; i < iterations && radius_squared <= escape_radius * escape_radius; i++) {
        nearest = min(nearest, float(radius_squared));
        floret_note_orbit(vec3(z));
        // z -> z^power + c, and by the chain rule dz -> power |z|^(power - 1) dz + dc.
        real4 raised = floret_bulb_power(z, rho_squared, radius_squared, power, latitude);
        derivative = abs(power) * float(raised.w) * derivative + (julia ? 0.0 : 1.0);
        z = raised.xyz + c;
        passes++;
        rho_squared = z.x * z.x + (z.y * z.y + 1e-30);
        radius_squared = z.z * z.z + rho_squared;
    }
    floret_trap = nearest;
    // How far the last step overshot the bailout tells the fraction of an iteration. The floors of
    // 1.001 keep the logarithms above zero.
    float overshoot = log(max(float(radius_squared), 1.001)) / log(max(bailout * bailout, 1.001));
    floret_iteration = max(passes - log(max(overshoot, 1.0)) / log(max(abs(power), 1.001)), 0.0);
    // The logarithmic estimate, 0.5 |z| log|z| / dz.
    return min(0.25 * log(float(radius_squared)) * sqrt(float(radius_squared)) / derivative, most);
}
