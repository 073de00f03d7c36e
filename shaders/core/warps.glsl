// Warps from a point `u` of the unit square to a direction.
#ifndef FL_CORE_WARPS_GLSL
#define FL_CORE_WARPS_GLSL

#include "core/common.glsl"

// One minus the cosine of 180 degrees: the cone that holds every direction.
const float fl_whole_sphere = 2.0;

// Returns a uniformly distributed direction within a cone about the unit vector `axis`. The cone's
// half-angle is given as one minus its cosine, which keeps the digits of a narrow cone.
vec3 fl_sample_uniform_cone(vec3 axis, float one_minus_cosine, vec2 u)
{
    // Any tangent will do, so build it from components that cannot both vanish.
    vec3 tangent =
        normalize(abs(axis.x) > 0.5 ? vec3(axis.y, -axis.x, 0) : vec3(0, axis.z, -axis.y));
    // A sphere's area is uniform in height (Archimedes).
    float drop = one_minus_cosine * u.x;
    float azimuth = fl_pi * (2.0 * u.y - 1.0);
    vec3 across = tangent * cos(azimuth) + cross(axis, tangent) * sin(azimuth);
    return axis * (1.0 - drop) + across * sqrt(max(drop * (2.0 - drop), 0.0));
}

// Returns a direction whose pdf is its cosine with the normal, over pi. Rest a unit sphere on the
// surface: the direction from the point of contact to a uniform point of the sphere has that pdf.
vec3 fl_sample_cosine_hemisphere(vec3 normal, vec2 u)
{
    const float lift = 1.0001; // keeps the sum from vanishing
    return normalize(normal * lift + fl_sample_uniform_cone(normal, fl_whole_sphere, u));
}

#endif
