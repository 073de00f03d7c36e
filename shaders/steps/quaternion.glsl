// One whole pass of the square of a quaternion, in the three dimensions that it keeps.
// @estimate logarithmic
// @bailout 10

uniform bool add_point = true; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    real3 q = orbit.z;
    orbit.z = real3(q.x * q.x - dot(q.yz, q.yz), 2.0 * q.x * q.yz);
    orbit.derivative *= 2.0 * floret_radius();
    if (add_point) floret_add_point(orbit);
}
