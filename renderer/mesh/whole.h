/* A mesh that is held in memory as a whole. */
#ifndef FLORET_MESH_WHOLE_H
#define FLORET_MESH_WHOLE_H

#include "mesh/shells.h"

/* Starts as {0}. */
typedef struct whole_mesh {
    ARRAY_OF(floret_mesh_vertex) vertices;
    uint32_t (*triangles)[3]; /* owned */
    uint32_t triangle_count;
} whole_mesh;

/* Makes room in an empty mesh for the pieces to come. */
bool whole_reserve(whole_mesh *mesh, size_t vertex_count, size_t triangle_count, floret_error *err);

/* Adds a piece, for which whole_reserve has made room. */
void whole_append(whole_mesh *mesh, const mesh_piece *piece);
void whole_destroy(whole_mesh *mesh);

/* Returns the whole mesh as one piece, which is valid until the mesh changes. */
mesh_piece whole_as_piece(const whole_mesh *mesh);

/* Adds the mesh to empty `shells`. Returns the label of each vertex for the caller to free, or
 * NULL. */
uint32_t *whole_find_shells(const whole_mesh *mesh, mesh_shells *shells, floret_error *err);

/* Measures the mesh, and stores its counts, its volume, its area and its extent. */
bool whole_summarise(const whole_mesh *mesh, floret_mesh *summary, floret_error *err);

/* Removes the triangles whose flag is set, and keeps the order of the others. */
void whole_drop_triangles(whole_mesh *mesh, const bool *is_dropped);

/* Removes the vertices that no triangle has, and keeps the order of the others. */
bool whole_drop_unused_vertices(whole_mesh *mesh, floret_error *err);

/* Gives each vertex the mean normal of its triangles, weighted by their areas. */
bool whole_derive_normals(whole_mesh *mesh, floret_error *err);

#endif
