/* Joining the bricks of a mesh. A vertex in a brick's apron is a copy of one that an earlier brick
 * owns, and the mesh must use that one. Only the vertices on a brick's three upper faces are
 * remembered for this, and only until its last neighbour is done. */
#ifndef FLORET_CONTOUR_SEAMS_H
#define FLORET_CONTOUR_SEAMS_H

#include "base/array.h"
#include "contour/grid.h"

typedef struct seam_vertex {
    uint32_t item;   /* in its own brick's list, which is sorted by this */
    uint32_t number; /* in the whole mesh */
    uint32_t shell;  /* as mesh/shells.h labels it */
} seam_vertex;

typedef ARRAY_OF(seam_vertex) seam;

typedef struct seams {
    const mesh_grid *grid; /* borrowed */
    seam *of_brick;
    uint32_t first_kept; /* The bricks before this one have been forgotten. */
} seams;

bool seams_create(seams *s, const mesh_grid *grid, floret_error *err);
void seams_destroy(seams *s);

/* Takes each vertex that a brick owns, in order, and keeps it if a later brick may need it. */
void seams_note(seams *s, uint32_t brick, seam_vertex vertex);

/* Ends a brick, and forgets the vertices that no later brick needs. Bricks must come in order. This
 * fails only for lack of memory. */
bool seams_finish_brick(seams *s, uint32_t brick, floret_error *err);

/* Returns the original of a vertex in a brick's apron, or NULL if its owner had none there. */
const seam_vertex *seams_find(const seams *s, uint32_t brick, uint32_t item);

#endif
