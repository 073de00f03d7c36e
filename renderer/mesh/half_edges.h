/* Finding a triangle's neighbours. A half-edge is one triangle's side of an edge. Number 3 t + c
 * runs from corner c of triangle t to its next corner, and its twin is the half-edge that runs
 * back. */
#ifndef FLORET_MESH_HALF_EDGES_H
#define FLORET_MESH_HALF_EDGES_H

#include "mesh/whole.h"

typedef struct half_edges {
    uint32_t *starts; /* the mesh's indices: for each half-edge, the vertex that it leaves */
    uint32_t count, vertex_count;
    /* Those that leave vertex v are from leaving[firsts[v]] up to leaving[firsts[v + 1]]. */
    uint32_t *firsts, *leaving;
    uint32_t *twins; /* NULL until they are paired */
} half_edges;

static inline uint32_t next_of(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t end_of(const half_edges *h, uint32_t edge)
{
    return h->starts[next_of(edge)];
}

/* They borrow the mesh's indices. The caller destroys `h` whether or not this succeeds. */
bool half_edges_create(half_edges *h, const whole_mesh *mesh, floret_error *err);
void half_edges_destroy(half_edges *h);

/* How many run from one vertex to another. */
uint32_t count_between(const half_edges *h, uint32_t from, uint32_t to);

/* Fills in the twins. Where an edge has more than two triangles, it takes any pairing. */
bool pair_twins(half_edges *h, floret_error *err);
void make_twins(half_edges *h, uint32_t a, uint32_t b);

/* Sets the error for a mesh that should have been closed, and returns false. */
bool report_open_mesh(floret_error *err);

#endif
