// A kaleidoscope about the z axis.

uniform int sides = 5; // [2, 12] within [1, 64] How many times it repeats

void apply(inout floret_orbit orbit)
{
    orbit.z.y = abs(orbit.z.y);
    for (int parts = 2; parts < 2 * sides; parts *= 2) {
        // Each mirror halves the wedge that is left, down to one of 180 / sides degrees. The exp2
        // rounds `sides` up to a power of two, and the 1e-3 allows for an inexact log2.
        float angle = radians(180.0) / float(sides) * exp2(ceil(log2(float(sides)) - 1e-3)) / float(parts);
        orbit.z = floret_plane_fold(orbit.z, real3(sin(angle), -cos(angle), 0.0), 0.0);
    }
}
