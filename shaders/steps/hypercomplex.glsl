// One whole pass of a square in four dimensions, whose product is a cousin of the bicomplex numbers'.
// @estimate logarithmic
// @bailout 10

uniform bool add_point = true; // Adds the point, or the constant of Julia mode

void apply(inout floret_orbit orbit)
{
    real4 q = real4(orbit.z, orbit.w);
    real3 rest = 2.0 * (q.x * q.yzw - q.zyy * q.wwz);
    orbit.z = real3(q.x * q.x - dot(q.yzw, q.yzw), rest.xy);
    orbit.w = rest.z;
    orbit.derivative *= 2.0 * floret_radius();
    if (add_point) floret_add_point(orbit);
}
