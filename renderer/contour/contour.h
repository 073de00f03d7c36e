/* Dual contouring of a whole grid, brick by brick. The bricks are first only counted. That tells
 * the mesh's size before any of it is made, so a file can be written as the pieces arrive
 * from assembly.h. */
#ifndef FLORET_CONTOUR_CONTOUR_H
#define FLORET_CONTOUR_CONTOUR_H

#include "base/array.h"
#include "contour/brick.h"

/* The caller zeroes this, and fills in `bricks` as brick.h says. It must not move. */
typedef struct contour {
    brick_runner bricks;
    ARRAY_OF(brick_counts) counted; /* the bricks that have a part of the mesh, in order */
    uint64_t vertex_count, triangle_count;
} contour;

/* Counts the vertices and triangles of every brick that the surface passes through, and reports the
 * progress. */
bool contour_count(contour *c, floret_error *err);

void contour_destroy(contour *c);

#endif
