// Mirrors whatever lies outside a box back in.

uniform real limit = 1.0; // [0.1, 2] within [1e-6, 1e6] Half the box's width

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_box_fold(orbit.z, real3(limit));
}
