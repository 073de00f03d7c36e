// One whole pass of the Mandelbulb of power two, upside down, with no trigonometry.
// @estimate logarithmic
// @bailout 10

uniform bool add_point = true; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_bulb_square(orbit.z);
    orbit.derivative *= 2.0 * floret_radius();
    if (add_point) floret_add_point(orbit);
}
