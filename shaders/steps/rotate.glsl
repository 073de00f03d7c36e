// Turns about x, then y, then z.

uniform vec3 angles = vec3(0, 0, 15); // [-180, 180] In degrees

mat3 turn = floret_rotation(angles);

void apply(inout floret_orbit orbit)
{
    orbit.z = turn * orbit.z;
}
