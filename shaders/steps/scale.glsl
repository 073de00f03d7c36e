// Magnifies, and then moves.

uniform real scale = 2.0;          // [-3, 3] within [-1000, 1000] Magnification
uniform real3 offset = real3(0.0); // [-3, 3] Added afterwards

void apply(inout floret_orbit orbit)
{
    floret_magnify(orbit, scale);
    if (offset != real3(0.0)) orbit.z += offset;
}
