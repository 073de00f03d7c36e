// The mirrors of a cube or an octahedron, which leave x >= y >= z >= 0.

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_octahedral_fold(orbit.z);
}
