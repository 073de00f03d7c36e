// The mirrors of an icosahedron. They bring its corners to (0.8507, 0.5257, 0), and a dodecahedron's
// to (0.9342, 0, 0.3568).

void apply(inout floret_orbit orbit)
{
    const real golden = 0.5 + 0.5 * sqrt(5.0);
    const real3 mirror = 0.5 * real3(golden - 1.0, -1.0, -golden);
    // Each round mirrors in the three coordinate planes, and then in one oblique plane.
    for (int i = 0; i < 5; i++)
        orbit.z = floret_plane_fold(abs(orbit.z), mirror, 0.0);
}
