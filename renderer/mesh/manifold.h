/* Checking that a mesh is a closed manifold, and making it one again after simplifying. */
#ifndef FLORET_MESH_MANIFOLD_H
#define FLORET_MESH_MANIFOLD_H

#include "mesh/whole.h"

/* Fails unless each edge has exactly two triangles, which run along it in opposite directions. */
bool manifold_check(const whole_mesh *mesh, floret_error *err);

/* Collapsing edges opens no hole, but it may press two sheets together: at a vertex, along an edge,
 * or in a pair of triangles that lie back to back. This removes such pairs, and separates the
 * sheets. It adds vertices, and may leave some unused. */
bool manifold_repair(whole_mesh *mesh, floret_error *err);

#endif
