// One level of Menger's sponge. For the sponge itself, set params.radius to 1 and params.cube.

uniform real scale = 3.0;          // [2, 4] within [1, 100] Magnification
uniform real3 offset = real3(1.0); // [0, 2] The corner that it leaves still

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_octahedral_fold(orbit.z);
    orbit.trap = min(orbit.trap, float(dot(orbit.z, orbit.z)));
    floret_magnify(orbit, scale);
    // Move the nearest cube to the origin. Along z that is the middle one or the corner one, and a
    // mirror between them serves both.
    real3 shift = (scale - 1.0) * offset;
    orbit.z = real3(orbit.z.xy - shift.xy, abs(orbit.z.z - 0.5 * shift.z) - 0.5 * shift.z);
}
