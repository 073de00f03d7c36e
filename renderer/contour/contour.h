/* Dual contouring of a whole grid, brick by brick. The bricks are first only counted. That tells
 * the mesh's size before any of it is made, so a file can be written as the pieces arrive
 * from assembly.h. */
#ifndef FLORET_CONTOUR_CONTOUR_H
#define FLORET_CONTOUR_CONTOUR_H

#include "base/array.h"
#include "contour/brick.h"

/* It starts zeroed but for what `bricks` borrows, and must not move. */
typedef struct contour {
    brick_runner bricks;
    ARRAY_OF(brick_counts) counted; /* the bricks that have a part of the mesh, in order */
    uint64_t vertex_count, triangle_count;
} contour;

/* Fills in the counts, and reports its progress. */
bool contour_count(contour *c, floret_error *err);

void contour_destroy(contour *c);

#endif
