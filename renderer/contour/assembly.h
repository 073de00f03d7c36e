/* Making the bricks that were counted, in order, and joining them into one mesh. */
#ifndef FLORET_CONTOUR_ASSEMBLY_H
#define FLORET_CONTOUR_ASSEMBLY_H

#include "contour/contour.h"
#include "mesh/shells.h"

/* Receives the pieces in order. A piece lives until the call returns. */
typedef struct piece_sink {
    bool (*take)(void *user, const mesh_piece *piece, floret_error *err);
    void *user;
} piece_sink;

/* Makes the mesh that contour_count has counted. Each brick gives a piece, which is added to
 * `shells` and handed to the sink. The sink must report the progress. */
bool contour_make(contour *c, mesh_shells *shells, piece_sink sink, floret_error *err);

#endif
