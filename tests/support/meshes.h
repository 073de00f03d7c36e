/* Checks of a mesh that share no code with the library's. */
#ifndef FLORET_TESTS_MESHES_H
#define FLORET_TESTS_MESHES_H

#include "support.h"

/* Each edge has exactly two triangles, which run along it in opposite directions. Those at a vertex
 * form one fan. No two vertices have one position, and every normal has unit length. */
void check_manifold(const floret_mesh *mesh, const char *name);

/* Vertices less edges plus faces, which is two for each shell, less two for each handle. */
long euler_characteristic(const floret_mesh *mesh);

/* The distance from a point to the nearest vertex, and that vertex. */
double distance_to_vertex(const floret_mesh *mesh, const double point[3]);
const floret_mesh_vertex *nearest_vertex(const floret_mesh *mesh, const double point[3]);

#endif
