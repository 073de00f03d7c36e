/* On each face of a cell, the surface runs from one crossed edge to another. Those segments join
 * into loops, and each loop is the rim of one sheet. Giving each sheet a vertex, and not each cell,
 * keeps apart the surfaces that pass through one cell (Nielson 2004).
 *
 * A face whose inside corners lie diagonally opposite has four crossings, and is ambiguous. Here
 * the inside corners count as joined, so that thin solids hold together. Only the signs on the face
 * decide this, so the two cells that share it agree. */
#include "contour/cases.h"

#include "base/disjoint_sets.h"

#include <stdbool.h>

enum { EDGES = 12, FACES = 6 };

/* One face of a cell. Its edge i runs from corner i to the next corner. */
typedef struct face {
    bool is_inside[4];
    uint32_t edges[4];
    uint32_t crossed[4], crossed_count; /* those of the edges whose ends differ */
} face;

static uint32_t edge_between(uint32_t corner, uint32_t neighbour)
{
    uint32_t axis = (corner ^ neighbour) / 2; /* They differ in the bit 1, 2 or 4. */
    uint32_t u = (corner >> ((axis + 1) % 3)) & 1, v = (corner >> ((axis + 2) % 3)) & 1;
    return 4 * axis + u + 2 * v;
}

static face face_of(uint32_t inside_corners, uint32_t number)
{
    uint32_t axis = number / 2, first = (number % 2) << axis;
    uint32_t u = 1U << ((axis + 1) % 3), v = 1U << ((axis + 2) % 3);
    const uint32_t corners[4] = {first, first + u, first + u + v, first + v};
    face f = {0};
    for (int i = 0; i < 4; i++) {
        uint32_t next = corners[(i + 1) % 4];
        f.is_inside[i] = (inside_corners >> corners[i]) & 1;
        f.edges[i] = edge_between(corners[i], next);
        if (f.is_inside[i] != ((inside_corners >> next) & 1))
            f.crossed[f.crossed_count++] = f.edges[i];
    }
    return f;
}

/* Joins the edges that the surface connects on one face. */
static void join_segments(const face *f, bool is_parted, uint32_t *loops)
{
    if (f->crossed_count == 2) join_sets(loops, f->crossed[0], f->crossed[1]);
    /* On an ambiguous face, a segment cuts off each of the two corners that are not joined. */
    for (int i = 0; f->crossed_count == 4 && i < 4; i++)
        if (f->is_inside[i] == is_parted) join_sets(loops, f->edges[(i + 3) % 4], f->edges[i]);
}

static struct fl_cell_case make_case(uint32_t inside_corners, bool is_parted)
{
    face faces[FACES];
    uint32_t loops[EDGES];
    bool is_crossed[EDGES] = {0};
    for (uint32_t edge = 0; edge < EDGES; edge++)
        loops[edge] = edge;
    for (uint32_t i = 0; i < FACES; i++) {
        faces[i] = face_of(inside_corners, i);
        join_segments(&faces[i], is_parted, loops);
        for (uint32_t k = 0; k < faces[i].crossed_count; k++)
            is_crossed[faces[i].crossed[k]] = true;
    }

    struct fl_cell_case made = {.pinched_face = -1};
    uint32_t vertex_of_root[EDGES] = {0};
    for (uint32_t edge = 0; edge < EDGES; edge++) {
        if (!is_crossed[edge]) continue;
        uint32_t root = set_root(loops, edge);
        if (root == edge) vertex_of_root[root] = made.vertex_count++;
        made.edge_vertices |= vertex_of_root[root] << (2 * edge);
    }
    /* Opposite edges of an ambiguous face belong to its two segments. */
    for (int i = 0; i < FACES; i++)
        if (faces[i].crossed_count == 4 &&
            set_root(loops, faces[i].edges[0]) == set_root(loops, faces[i].edges[2]))
            made.pinched_face = i;
    return made;
}

void make_cell_cases(struct fl_cell_case cases[2 * FL_PARTED_CASES])
{
    for (uint32_t corners = 0; corners < FL_PARTED_CASES; corners++) {
        cases[corners] = make_case(corners, false);
        cases[FL_PARTED_CASES + corners] = make_case(corners, true);
    }
}
