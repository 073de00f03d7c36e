/* Dual contouring of a whole grid, brick by brick. The bricks are first only counted. That tells
 * the mesh's size before any of it is made, so a file can be written as the pieces arrive. */
#ifndef FLORET_CONTOUR_CONTOUR_H
#define FLORET_CONTOUR_CONTOUR_H

#include "contour/brick.h"
#include "mesh/shells.h"

/* It starts zeroed but for what `bricks` borrows, and must not move. */
typedef struct contour {
    brick_runner bricks;
    ARRAY_OF(brick_counts) counted; /* the bricks that have a part of the mesh, in order */
    uint64_t vertex_count, triangle_count;
} contour;

/* Fills in the counts, and reports its progress. */
bool contour_count(contour *c, floret_error *err);

/* Receives the pieces in order. A piece lives until the call returns. */
typedef struct piece_sink {
    bool (*take)(void *user, const mesh_piece *piece, floret_error *err);
    void *user;
} piece_sink;

/* Makes the mesh that was counted, and adds each piece to `shells` and to the sink. Reporting the
 * progress is left to the sink. */
bool contour_make(contour *c, mesh_shells *shells, piece_sink sink, floret_error *err);

void contour_destroy(contour *c);

#endif
