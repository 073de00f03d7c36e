/* Checks of a mesh that share no code with the library's. */
#ifndef FLORET_TESTS_MESHES_H
#define FLORET_TESTS_MESHES_H

#include "support.h"

/* Checks that the mesh is a closed, oriented manifold: each edge has exactly two triangles, which
 * run along it in opposite directions, and the triangles at each vertex form one fan. Also checks
 * that no two vertices have one position, and that every normal has unit length. */
void check_manifold(const floret_mesh *mesh, const char *name);

/* Returns vertices less edges plus faces, which is two for each shell, less two for each handle.
 * The mesh must be closed, so that it has three edges for every two triangles. */
long euler_characteristic(const floret_mesh *mesh);

/* These return the distance from a point to the nearest vertex, and that vertex. */
double distance_to_vertex(const floret_mesh *mesh, const double point[3]);
const floret_mesh_vertex *nearest_vertex(const floret_mesh *mesh, const double point[3]);

#endif
