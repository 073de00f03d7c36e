/* A mesh arrives in pieces, so that it need not fit in memory. Each piece has indices of its own.
 * It owns some of its vertices, which are the next ones of the whole mesh, and borrows the others
 * from earlier pieces. */
#ifndef FLORET_MESH_PIECE_H
#define FLORET_MESH_PIECE_H

#include "base/vector.h"
#include "floret.h"

/* A piece borrows all of its arrays. */
typedef struct mesh_piece {
    const floret_mesh_vertex *vertices; /* first its own, and then the borrowed ones */
    uint32_t vertex_count, own_count;
    uint32_t first_number;            /* its first vertex's number in the whole mesh */
    const uint32_t *borrowed_numbers; /* each borrowed vertex's number in the whole mesh */
    const uint32_t (*triangles)[3];   /* indices into `vertices` */
    uint32_t triangle_count;
} mesh_piece;

/* Returns the number in the whole mesh of the piece's vertex `index`. */
static inline uint32_t piece_vertex_number(const mesh_piece *piece, uint32_t index)
{
    return index < piece->own_count ? piece->first_number + index
                                    : piece->borrowed_numbers[index - piece->own_count];
}

static inline double3 piece_corner(const mesh_piece *piece, size_t triangle, int corner)
{
    return double3_from_floats(piece->vertices[piece->triangles[triangle][corner]].position);
}

/* Returns the vector that points out of a triangle, and whose length is twice its area. */
static inline double3 piece_area_vector(const mesh_piece *piece, size_t triangle)
{
    double3 first = piece_corner(piece, triangle, 0);
    return double3_cross(double3_subtract(piece_corner(piece, triangle, 1), first),
                         double3_subtract(piece_corner(piece, triangle, 2), first));
}

#endif
