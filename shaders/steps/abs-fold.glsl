// Mirrors in three planes across the axes.

uniform real3 corner = real3(0.0); // [-2, 2] Where the planes meet

void apply(inout floret_orbit orbit)
{
    orbit.z = abs(orbit.z - corner) + corner;
}
