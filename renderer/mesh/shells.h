/* Measuring a mesh piece by piece, and telling its shells apart. A shell is a connected, closed
 * surface. One that faces outwards has a positive volume, and is a part. One that faces inwards has
 * a negative volume, and is a hollow. */
#ifndef FLORET_MESH_SHELLS_H
#define FLORET_MESH_SHELLS_H

#include "base/array.h"
#include "mesh/piece.h"

/* Starts as {0}. A shell gets a label in each piece that it runs through. */
typedef struct mesh_shells {
    /* each label's parent in the disjoint sets, where a set is one shell */
    ARRAY_OF(uint32_t) joined;
    ARRAY_OF(double) volumes; /* for each label */
    double area;
    double3 min, max;
    /* Volumes are measured from this vertex and not from the origin, which may be so far away that
     * they would lose their digits. */
    double3 apex;
    uint64_t vertex_count, triangle_count;
} mesh_shells;

/* Measures the next piece. `labels` has an entry for each of the piece's vertices. The caller gives
 * those of the borrowed vertices, and this fills in the others. If the piece is a whole mesh, each
 * shell has just one label. */
bool shells_add_piece(mesh_shells *shells, const mesh_piece *piece, uint32_t *labels,
                      floret_error *err);

/* After the last piece, stores the counts, the volume, the area and the extent. */
void shells_summarise(mesh_shells *shells, floret_mesh *summary);

void shells_destroy(mesh_shells *shells);

#endif
