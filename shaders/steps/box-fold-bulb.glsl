// A box fold and a sphere fold, and then the square of the Mandelbulb, drawn out along z. It has no
// simple derivative.
// @estimate linear numeric
// @bailout 10000

uniform real limit = 2.0;   // [0, 4] Half the width of the box
uniform real stretch = 5.0; // [0, 8] Multiplies z
uniform bool add_point = true; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    orbit.z = 2.0 * clamp(orbit.z, -limit, limit) - orbit.z; // the box fold
    // The sphere fold, with radii of a half and one.
    real factor = 1.0 / clamp(floret_radius_squared(orbit), 0.25, 1.0);
    floret_magnify(orbit, factor);
    orbit.w *= 2.0 * factor;
    orbit.z = floret_bulb_square(2.0 * orbit.z) * real3(1.0, 1.0, stretch);
    if (add_point) floret_add_point(orbit);
}
