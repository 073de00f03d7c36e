/* Running the passes of a mesh over one brick. */
#ifndef FLORET_CONTOUR_BRICK_H
#define FLORET_CONTOUR_BRICK_H

#include "contour/grid.h"
#include "mesh/progress.h"
#include "passes/mesh_passes.h"

/* What counting finds out about a brick. */
typedef struct brick_counts {
    uint32_t brick; /* its number in the grid */
    struct fl_brick_status status;
    uint32_t lengths[FL_MESH_LISTS];
} brick_counts;

/* The caller zeroes this, and fills in the first four members. The pointers are borrowed. It must
 * not move once it has been prepared. */
typedef struct brick_runner {
    pass_runner *runner;
    const mesh_grid *grid;
    mesh_progress *progress; /* polled after each submission, so that the user can cancel */
    bool coalesces;          /* false only in the benchmark; see mesh_quads.comp */

    workspace workspace; /* its own, so that the memory goes when the mesh is done */
    pass_list list;
    mesh_buffers buffers;
    mesh_passes passes;
    struct fl_mesh_constants push;
    /* These count evaluations of the formula: how many a submission may have, and how many have
     * been recorded into the present one. */
    double budget, spent;
    /* Bricks are read back into the two halves of the readback buffer in turn. */
    size_t half_bytes, bricks_made;
} brick_runner;

/* Compiles the passes and uploads the scene. That is all that count_brick needs. */
bool brick_runner_prepare(brick_runner *b, floret_error *err);

/* Grows a prepared runner's buffers, so that contour_brick can write lists of these lengths. */
bool brick_runner_reserve(brick_runner *b, const uint32_t lengths[FL_MESH_LISTS],
                          floret_error *err);

void brick_runner_destroy(brick_runner *b);

/* Samples the brick whose number is counts->brick, and fills in the other members of `counts`. */
bool count_brick(brick_runner *b, brick_counts *counts, floret_error *err);

/* A brick's part of the mesh. It lies in one half of the runner's readback buffer, and so
 * stays valid while the next part is made. */
typedef struct brick_mesh {
    const struct fl_mesh_vertex *vertices; /* the brick's own, and then those of its apron */
    uint32_t (*triangles)[3];
} brick_mesh;

/* Samples a brick that has been counted once more, and makes its part. */
bool contour_brick(brick_runner *b, const brick_counts *counts, brick_mesh *part,
                   floret_error *err);

/* Runs the last pass of the latest contour_brick once more, and stores its time. */
bool time_quads_pass(brick_runner *b, const brick_counts *counts, double *gpu_ms,
                     floret_error *err);

#endif
