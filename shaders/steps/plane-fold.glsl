// Mirrors whatever lies behind a plane to its front.

uniform vec3 normal = vec3(1, 1, 0); // [-1, 1] Towards the front
uniform real offset = 0.0;           // [-2, 2] The plane's distance from the origin

void apply(inout floret_orbit orbit)
{
    orbit.z = floret_plane_fold(orbit.z, normalize(real3(normal) + 1e-15), offset);
}
