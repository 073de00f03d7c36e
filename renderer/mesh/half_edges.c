#include "mesh/half_edges.h"

#include "base/error.h"

#define NO_TWIN UINT32_MAX

/* This is a counting sort of the half-edges by the vertex that they leave. */
bool half_edges_create(half_edges *h, const whole_mesh *mesh, floret_error *err)
{
    *h = (half_edges){.starts = (uint32_t *)mesh->triangles,
                      .count = 3 * mesh->triangle_count,
                      .vertex_count = (uint32_t)mesh->vertices.count};
    h->firsts = allocate(h->vertex_count + 1, sizeof *h->firsts, err);
    h->leaving = allocate(h->count, sizeof *h->leaving, err);
    if (!h->firsts || !h->leaving) return false;
    for (uint32_t edge = 0; edge < h->count; edge++)
        h->firsts[h->starts[edge]]++;
    for (uint32_t vertex = 0; vertex < h->vertex_count; vertex++)
        h->firsts[vertex + 1] += h->firsts[vertex];
    for (uint32_t edge = h->count; edge-- > 0;)
        h->leaving[--h->firsts[h->starts[edge]]] = edge;
    return true;
}

void half_edges_destroy(half_edges *h)
{
    free(h->firsts);
    free(h->leaving);
    free(h->twins);
}

uint32_t half_edges_between(const half_edges *h, uint32_t from, uint32_t to)
{
    uint32_t count = 0;
    for (uint32_t i = h->firsts[from]; i < h->firsts[from + 1]; i++)
        count += half_edge_end(h, h->leaving[i]) == to;
    return count;
}

bool report_open_mesh(floret_error *err)
{
    return FAIL(err, "the mesh came out with a hole or a shared edge, which is a fault in Floret");
}

void half_edges_link(half_edges *h, uint32_t a, uint32_t b)
{
    h->twins[a] = b;
    h->twins[b] = a;
}

/* Returns a half-edge that runs back along `edge` and has no twin yet, or NO_TWIN. */
static uint32_t find_free_twin(const half_edges *h, uint32_t edge)
{
    uint32_t from = h->starts[edge], to = half_edge_end(h, edge);
    for (uint32_t i = h->firsts[to]; i < h->firsts[to + 1]; i++) {
        uint32_t back = h->leaving[i];
        if (h->twins[back] == NO_TWIN && half_edge_end(h, back) == from) return back;
    }
    return NO_TWIN;
}

bool half_edges_find_twins(half_edges *h, floret_error *err)
{
    h->twins = allocate(h->count, sizeof *h->twins, err);
    if (!h->twins) return false;
    for (uint32_t edge = 0; edge < h->count; edge++)
        h->twins[edge] = NO_TWIN;
    for (uint32_t edge = 0; edge < h->count; edge++) {
        if (h->twins[edge] != NO_TWIN) continue;
        uint32_t twin = find_free_twin(h, edge);
        if (twin == NO_TWIN) return report_open_mesh(err);
        half_edges_link(h, edge, twin);
    }
    return true;
}
