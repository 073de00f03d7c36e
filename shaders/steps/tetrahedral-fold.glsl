// A tetrahedron's mirrors, which bring every point to the corner at (1, 1, 1).

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_tetrahedral_fold(orbit.z);
}
