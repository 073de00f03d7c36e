#include "mesh/upright.h"

mesh_axes axes_with_z_up(double3 up)
{
    double3 z = {.z = copysign(1, up.z)};
    if (fabs(up.y) > fabs(up.z)) z = (double3){.y = copysign(1, up.y)};
    if (fabs(up.x) > fmax(fabs(up.y), fabs(up.z))) z = (double3){.x = copysign(1, up.x)};
    double3 x = double3_across(z, (double3){.x = 1});
    return (mesh_axes){.x = x, .y = double3_cross(z, x), .z = z};
}

void stand_on_bed(whole_mesh *mesh, double3 up, double size)
{
    mesh_axes axes = axes_with_z_up(up);
    floret_mesh_vertex *first = mesh->vertices.items, *end = first + mesh->vertices.count;
    double3 min = {INFINITY, INFINITY, INFINITY}, max = double3_scale(min, -1);
    for (const floret_mesh_vertex *v = first; v < end; v++) {
        double3 turned = axes_turn(&axes, double3_from_floats(v->position));
        min = double3_min(min, turned);
        max = double3_max(max, turned);
    }
    double scale = size / double3_max_component(double3_subtract(max, min));
    for (floret_mesh_vertex *v = first; v < end; v++) {
        double3 turned = axes_turn(&axes, double3_from_floats(v->position));
        double3_store_floats(v->position, double3_scale(double3_subtract(turned, min), scale));
        double3_store_floats(v->normal, axes_turn(&axes, double3_from_floats(v->normal)));
    }
}
