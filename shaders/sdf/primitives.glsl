// Signed distances to simple shapes, for formulas. They are negative inside.
#ifndef FL_SDF_PRIMITIVES_GLSL
#define FL_SDF_PRIMITIVES_GLSL

#include "core/real.glsl"

// A box about the origin. Exact.
float floret_box(fl_real3 p, fl_real3 half_size)
{
    vec3 beyond = vec3(abs(p) - half_size);
    float deepest = max(beyond.x, max(beyond.y, beyond.z));
    return deepest < 0.0 ? deepest : length(max(beyond, 0.0));
}

// A torus about the z axis. Exact, but only a bound inside if `tube` is larger than `ring`.
float floret_torus(vec3 p, float ring, float tube)
{
    return length(vec2(length(p.xy) - ring, p.z)) - tube;
}

// A cylinder about the z axis, with flat ends. Exact.
float floret_cylinder(vec3 p, float radius, float half_height)
{
    vec2 beyond = vec2(length(p.xy) - radius, abs(p.z) - half_height);
    return min(max(beyond.x, beyond.y), 0.0) + length(max(beyond, 0.0));
}

// The points within `radius` of a segment. Exact. `start` and `end` must differ.
float floret_capsule(vec3 p, vec3 start, vec3 end, float radius)
{
    vec3 axis = end - start;
    float along = clamp(dot(p - start, axis) / dot(axis, axis), 0.0, 1.0);
    return distance(p, start + axis * along) - radius;
}

#endif
