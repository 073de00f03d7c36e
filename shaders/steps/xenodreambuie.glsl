// One whole pass of Xenodreambuie's bulb, whose polar angle is folded about the equator.
// @estimate logarithmic
// @bailout 10

uniform real power = 8.0;           // [2, 16] within [-1000, 1000] Multiplies both angles
uniform real longitude_shift = 0.0; // [-180, 180] Added to that angle first, in degrees
uniform real polar_shift = 0.0;     // [-180, 180] Likewise, for the angle from the pole
uniform bool add_point = true; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    const real degree = floret_pi / 180.0;
    // To spherical coordinates.
    real radius = sqrt(floret_state.radius_squared) + 1e-30;
    real longitude = floret_atan(orbit.z.y, orbit.z.x) + longitude_shift * degree;
    real polar = floret_atan(length(real3(orbit.z.xy, orbit.w)), orbit.z.z) + polar_shift * degree;
    if (abs(polar) > 0.5 * floret_pi) polar = sign(polar) * floret_pi - polar;
    // And back, with both angles multiplied and the radius raised.
    real2 around = floret_cos_sin(power * longitude), down = floret_cos_sin(power * polar);
    real stretch = floret_power(radius, power - 1.0);
    orbit.z = real3(down.y * around, down.x) * (stretch * radius);
    orbit.derivative = float(abs(power) * stretch) * orbit.derivative + 1.0;
    if (add_point) floret_add_point(orbit);
}
