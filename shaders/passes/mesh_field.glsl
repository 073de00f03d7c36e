// The distance field as the passes of a mesh see it: at places in the grid, and measured in cells.
#ifndef FL_PASSES_MESH_FIELD_GLSL
#define FL_PASSES_MESH_FIELD_GLSL

#include "passes/kept_points.glsl"
#include "passes/mesh_grid.glsl"
#include "sdf/field.glsl"

fl_real3 fl_world_point(vec3 place)
{
    return FL_UNPACK_POINT(fl_mesh.centre) + fl_real3(place * fl_mesh.cell);
}

// Turns an estimate into a value in cells that is negative inside the mesh. A ray takes NaN for a
// hit, so NaN is inside here too. It is only just inside, since it says nothing about the points
// nearby.
float fl_value_of(float estimate)
{
    return fl_is_nan(estimate) ? -1e-6 : estimate / fl_mesh.cell_estimate - fl_mesh.isovalue;
}

float fl_value_at(vec3 place)
{
    return fl_value_of(fl_distance(fl_world_point(place), fl_everything));
}

#endif
