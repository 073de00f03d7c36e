// Wraps all space into one cell.

uniform real3 size = real3(2.0); // [0, 8] within [0, 1e6] The cell's sides; 0 leaves that axis alone

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_repeat(orbit.z, size);
}
