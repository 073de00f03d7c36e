// Turns space inside out through a sphere.

uniform real radius = 1.0;         // [0.2, 2] within [1e-6, 1e6] The sphere's radius
uniform real3 centre = real3(0.0); // [-2, 2] And its centre

void apply(inout floret_orbit orbit)
{
    orbit.z -= centre;
    real radius_squared = dot(orbit.z, orbit.z) + 1e-18;
    orbit.trap = min(orbit.trap, float(radius_squared));
    floret_magnify(orbit, radius * radius / radius_squared);
    orbit.z += centre;
}
