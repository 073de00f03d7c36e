#include "mesh/simplify.h"

#include "mesh/manifold.h"
#include "mesh/slivers.h"

#include <meshoptimizer.h>

bool simplify_require(floret_error *err)
{
    (void)err;
    return true;
}

static bool collapse_edges(whole_mesh *mesh, uint64_t target, floret_error *err)
{
    const float any_error = 1; /* as a share of the mesh's size */
    uint32_t *indices = (uint32_t *)mesh->triangles;
    size_t index_count = meshopt_simplify(
        indices, indices, 3 * (size_t)mesh->triangle_count, mesh->vertices.items->position,
        mesh->vertices.count, sizeof *mesh->vertices.items, 3 * target, any_error, 0, NULL);
    mesh->triangle_count = (uint32_t)(index_count / 3);
    if (!manifold_repair(mesh, err)) return false;
    return whole_drop_unused_vertices(mesh, err);
}

bool simplify_mesh(whole_mesh *mesh, uint64_t max_triangles, mesh_progress *progress,
                   floret_error *err)
{
    /* The library cannot be interrupted, and it stalls where sheets are pressed together. So it
     * goes in rounds, with a repair after each. */
    const uint32_t reduction_per_round = 4;
    double first_count = mesh->triangle_count;
    if (mesh->triangle_count <= max_triangles) return true;
    while (mesh->triangle_count > max_triangles) {
        uint32_t before = mesh->triangle_count;
        uint64_t target = MAX(max_triangles, before / reduction_per_round);
        if (!collapse_edges(mesh, target, err)) return false;
        if (!mesh_progress_show(progress, 1 - mesh->triangle_count / first_count, err))
            return false;
        if (mesh->triangle_count >= before) break; /* No edge can be collapsed. */
    }
    if (!remove_slivers(mesh, err)) return false;
    return whole_derive_normals(mesh, err);
}
