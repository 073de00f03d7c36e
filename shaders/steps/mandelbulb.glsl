// One whole pass of the Mandelbulb (White and Nylander 2009), with its latitude from the equator.
// @estimate logarithmic
// @bailout 10

uniform real power = 8.0;           // [2, 16] within [-1000, 1000] Multiplies both angles
uniform real longitude_shift = 0.0; // [-180, 180] Added to that angle first, in degrees
uniform real latitude_shift = 0.0;  // [-180, 180] Likewise
uniform bool add_point = true; // Adds the point, or the constant of Julia mode

bool is_whole = power == floor(power) && power >= 2.0 && power < 64.0;
// The shifts, as complex numbers of length one.
real2 longitude_turn = floret_cos_sin(power * longitude_shift * (floret_pi / 180.0));
real2 latitude_turn = floret_cos_sin(power * latitude_shift * (floret_pi / 180.0));

// Multiplies the angle of a complex number of length one. A whole power needs no trigonometry.
real2 raise(real2 unit)
{
    return is_whole ? floret_complex_power(unit, 1.0, int(power))
                    : floret_cos_sin(power * floret_atan(unit.y, unit.x));
}

void apply(inout floret_orbit orbit)
{
    // rho is the distance from the z axis. The small terms keep both divisors above zero.
    real rho_squared = dot(orbit.z.xy, orbit.z.xy) + 1e-30;
    real radius_squared = floret_state.radius_squared + 1e-30;
    real per_rho = floret_inverse_root(rho_squared), per_radius = floret_inverse_root(radius_squared);
    real radius = radius_squared * per_radius, level = rho_squared * per_rho;
    if (orbit.w != 0.0) level = sqrt(rho_squared + orbit.w * orbit.w);
    // Multiply the longitude and the latitude, each as a complex number of length one.
    real2 around = raise(orbit.z.xy * per_rho), up = raise(real2(level, orbit.z.z) * per_radius);
    if (longitude_shift != 0.0) around = floret_complex_multiply(around, longitude_turn);
    if (latitude_shift != 0.0) up = floret_complex_multiply(up, latitude_turn);
    // Raise the radius. By the chain rule, the derivative grows by power * radius^(power - 1).
    real stretch = is_whole ? floret_whole_power(radius, int(power) - 1) : floret_power(radius, power - 1.0);
    orbit.z = real3(up.x * around, up.y) * (stretch * radius);
    orbit.derivative = float(power * stretch) * orbit.derivative + 1.0;
    if (add_point) floret_add_point(orbit);
}
