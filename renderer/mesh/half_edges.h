/* Finding a triangle's neighbours. A half-edge is one triangle's side of an edge. Half-edge 3 * t +
 * c runs from corner c of triangle t to its next corner, and its twin is the half-edge that runs
 * back. */
#ifndef FLORET_MESH_HALF_EDGES_H
#define FLORET_MESH_HALF_EDGES_H

#include "mesh/whole.h"

typedef struct half_edges {
    uint32_t *starts; /* the mesh's indices: for each half-edge, the vertex that it leaves */
    uint32_t count, vertex_count;
    /* The half-edges that leave vertex v are leaving[firsts[v]] up to, but not including,
     * leaving[firsts[v + 1]]. */
    uint32_t *firsts, *leaving;
    uint32_t *twins; /* for each half-edge; NULL until half_edges_find_twins */
} half_edges;

/* Returns the half-edge that follows this one round its triangle. */
static inline uint32_t half_edge_next(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* Returns the vertex at which the half-edge arrives. */
static inline uint32_t half_edge_end(const half_edges *h, uint32_t edge)
{
    return h->starts[half_edge_next(edge)];
}

/* Indexes the half-edges of a mesh. `starts` is the mesh's own array, so writing to it changes the
 * triangles. The caller destroys `h` whether or not this succeeds. */
bool half_edges_create(half_edges *h, const whole_mesh *mesh, floret_error *err);
void half_edges_destroy(half_edges *h);

/* Returns how many half-edges run from one vertex to another. */
uint32_t half_edges_between(const half_edges *h, uint32_t from, uint32_t to);

/* Fills in the twins. Where an edge has more than two triangles, it takes any pairing. It fails if
 * a half-edge has no twin. */
bool half_edges_find_twins(half_edges *h, floret_error *err);

/* Makes two half-edges each other's twin. */
void half_edges_link(half_edges *h, uint32_t a, uint32_t b);

/* Sets the error for a mesh that should have been closed, and returns false. */
bool report_open_mesh(floret_error *err);

#endif
