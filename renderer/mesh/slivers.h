/* Removing triangles that have next to no area. Their normals are mostly rounding error, so
 * programs that check a mesh report them as faults. */
#ifndef FLORET_MESH_SLIVERS_H
#define FLORET_MESH_SLIVERS_H

#include "mesh/whole.h"

/* The mesh must be a closed manifold, and stays one. */
bool remove_slivers(whole_mesh *mesh, floret_error *err);

#endif
