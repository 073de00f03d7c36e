/* Stands in for simplify.c in a build without meshoptimizer. */
#include "mesh/simplify.h"

bool simplify_require(floret_error *err)
{
    return REFUSE(err, "this build of Floret has no meshoptimizer, and so cannot reduce triangles; "
                       "lower the resolution, or install that library and build again");
}

bool simplify_mesh(whole_mesh *mesh, uint64_t max_triangles, mesh_progress *progress,
                   floret_error *err)
{
    (void)mesh, (void)max_triangles, (void)progress;
    return simplify_require(err);
}
