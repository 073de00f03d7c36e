/* Reducing a mesh with meshoptimizer, which is optional when Floret is built. */
#ifndef FLORET_MESH_SIMPLIFY_H
#define FLORET_MESH_SIMPLIFY_H

#include "mesh/progress.h"
#include "mesh/whole.h"

/* Refuses if this build cannot simplify. */
bool simplify_require(floret_error *err);

/* Collapses edges until the mesh has at most that many triangles, or none can go. It stays a closed
 * manifold, though its parts may split or vanish, even all of them. Its normals then come from its
 * triangles. */
bool simplify_mesh(whole_mesh *mesh, uint64_t max_triangles, mesh_progress *progress,
                   floret_error *err);

#endif
