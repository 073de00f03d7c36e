/* Turning a mesh upright. Only quarter turns are used, because they only exchange and negate
 * coordinates, and so add no rounding error. */
#ifndef FLORET_MESH_UPRIGHT_H
#define FLORET_MESH_UPRIGHT_H

#include "mesh/whole.h"

/* A rotation, given by the directions that the new axes have in the old space. */
typedef struct mesh_axes {
    double3 x, y, z;
} mesh_axes;

/* Returns axes whose z is the one of the six directions along the old axes that is nearest to
 * `up`. */
mesh_axes axes_with_z_up(double3 up);

static inline double3 axes_turn(const mesh_axes *axes, double3 v)
{
    return (double3){double3_dot(axes->x, v), double3_dot(axes->y, v), double3_dot(axes->z, v)};
}

/* Puts the mesh on a printer's bed. It gets z up, a longest side of `size`, and coordinates that
 * start at zero. */
void stand_on_bed(whole_mesh *mesh, double3 up, double size);

#endif
