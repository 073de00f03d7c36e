// Inverts a shell in its outer sphere, and magnifies what lies inside the shell.

uniform real min_radius = 0.5;   // [0.05, 1] within [1e-6, 1e6] The shell's inner radius
uniform real fixed_radius = 1.0; // [0.5, 2] within [1e-6, 1e6] Its outer radius
uniform real scale = 1.0;        // [-3, 3] within [-1000, 1000] Magnifies the result, at no cost

void apply(inout floret_orbit orbit)
{
    real radius_squared = dot(orbit.z, orbit.z);
    orbit.trap = min(orbit.trap, float(radius_squared));
    floret_magnify(orbit, floret_sphere_fold(radius_squared, min_radius, fixed_radius, scale));
}
