// Orbit traps that have a shape (Pickover 1986). A point is coloured by how near its orbit came.
#ifndef FL_SDF_TRAPS_GLSL
#define FL_SDF_TRAPS_GLSL

#include "core/common.glsl"
#include "core/uniforms.glsl"

// Returns the unsigned distance from an orbit's point to the material's trap, or fl_huge if the
// material leaves the trap to the formula. It is exact, except outside a cube's edges.
float fl_distance_to_trap(fl_material_uniforms material, vec3 z)
{
    vec3 offset = z - material.trap_centre, size = abs(offset);
    vec3 axis = material.colour_axis == vec3(0.0) ? vec3(0, 0, 1) : normalize(material.colour_axis);
    switch (material.trap_shape) {
    case FL_TRAP_POINT: return length(offset);
    case FL_TRAP_LINE: return length(cross(offset, axis));
    case FL_TRAP_PLANE: return abs(dot(offset, axis));
    case FL_TRAP_CROSS: return min(size.x, min(size.y, size.z));
    case FL_TRAP_SPHERE: return abs(length(offset) - material.trap_size);
    case FL_TRAP_CUBE: return abs(fl_max_component(size) - material.trap_size);
    }
    return fl_huge;
}

#endif
