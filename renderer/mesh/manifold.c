/* Going from a half-edge to the one after its twin turns about their vertex, and the triangles that
 * this visits are a fan. In a manifold, each vertex has one fan. */
#include "mesh/manifold.h"

#include "base/error.h"
#include "mesh/half_edges.h"

bool manifold_check(const whole_mesh *mesh, floret_error *err)
{
    half_edges h;
    bool ok = half_edges_create(&h, mesh, err);
    /* If a half-edge were there twice, the one that runs back would find two. */
    for (uint32_t edge = 0; ok && edge < h.count; edge++) {
        uint32_t from = h.starts[edge], to = half_edge_end(&h, edge);
        if (from == to || half_edges_between(&h, to, from) != 1) ok = report_open_mesh(err);
    }
    half_edges_destroy(&h);
    return ok;
}

static bool drop_back_to_back_pairs(whole_mesh *mesh, floret_error *err)
{
    half_edges h;
    bool *is_dropped = allocate(mesh->triangle_count, sizeof *is_dropped, err);
    bool ok = half_edges_create(&h, mesh, err);
    if (!is_dropped) ok = false;
    for (uint32_t t = 0; ok && t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->triangles[t];
        for (uint32_t i = h.firsts[corners[1]]; i < h.firsts[corners[1] + 1] && !is_dropped[t];
             i++) {
            uint32_t other = h.leaving[i];
            if (!is_dropped[other / 3] && half_edge_end(&h, other) == corners[0] &&
                half_edge_end(&h, half_edge_next(other)) == corners[2])
                is_dropped[t] = is_dropped[other / 3] = true;
        }
    }
    if (ok) whole_drop_triangles(mesh, is_dropped);
    half_edges_destroy(&h);
    free(is_dropped);
    return ok;
}

static uint32_t next_in_fan(const half_edges *h, uint32_t edge)
{
    return half_edge_next(h->twins[edge]);
}

static bool share_a_fan(const half_edges *h, uint32_t a, uint32_t b)
{
    uint32_t edge = next_in_fan(h, a);
    while (edge != a && edge != b)
        edge = next_in_fan(h, edge);
    return edge == b;
}

/* Two half-edges that share a fan at both ends would still be one edge when each fan has its own
 * vertex. Exchanging their twins cuts both fans in two. Returns whether it found such a pair. */
static bool split_one_double_edge(half_edges *h, uint32_t vertex)
{
    for (uint32_t i = h->firsts[vertex]; i < h->firsts[vertex + 1]; i++) {
        for (uint32_t k = h->firsts[vertex]; k < i; k++) {
            uint32_t a = h->leaving[i], b = h->leaving[k], twin_of_a = h->twins[a];
            if (half_edge_end(h, a) != half_edge_end(h, b) || !share_a_fan(h, a, b)) continue;
            if (!share_a_fan(h, twin_of_a, h->twins[b])) continue;
            half_edges_link(h, a, h->twins[b]);
            half_edges_link(h, b, twin_of_a);
            return true;
        }
    }
    return false;
}

/* Appends a copy of a fan's vertex. It lies a little towards the fan's rim, or else a reader that
 * joins vertices by their position would merge the copies again. */
static void copy_vertex_of_fan(whole_mesh *mesh, const half_edges *h, uint32_t first)
{
    const double pull = 1.0 / 32;
    double3 sum = {0, 0, 0};
    double count = 0;
    uint32_t edge = first;
    do {
        const floret_mesh_vertex *rim = &mesh->vertices.items[half_edge_end(h, edge)];
        sum = double3_add(sum, double3_from_floats(rim->position));
        count++;
        edge = next_in_fan(h, edge);
    } while (edge != first);
    floret_mesh_vertex copy = mesh->vertices.items[h->starts[first]];
    double3 rim_centre = double3_scale(sum, 1 / count);
    double3_store_floats(copy.position,
                         double3_mix(double3_from_floats(copy.position), rim_centre, pull));
    ARRAY_PUSH(&mesh->vertices, copy);
}

/* A vertex stays with its first fan, and each other fan gets a copy. */
static bool give_each_fan_a_vertex(whole_mesh *mesh, half_edges *h, floret_error *err)
{
    bool *is_visited = allocate(h->count, sizeof *is_visited, err);
    if (!is_visited) return false;
    for (uint32_t i = 0; i < h->count && !mesh->vertices.failed; i++) {
        uint32_t edge = h->leaving[i];
        if (is_visited[edge]) continue;
        uint32_t vertex = h->starts[edge];
        if (i != h->firsts[vertex]) {
            vertex = (uint32_t)mesh->vertices.count;
            copy_vertex_of_fan(mesh, h, edge);
        }
        for (; !is_visited[edge]; edge = next_in_fan(h, edge)) {
            is_visited[edge] = true;
            h->starts[edge] = vertex;
        }
    }
    free(is_visited);
    return !mesh->vertices.failed || OUT_OF_MEMORY(err);
}

bool manifold_repair(whole_mesh *mesh, floret_error *err)
{
    if (!drop_back_to_back_pairs(mesh, err)) return false;
    half_edges h;
    bool ok = half_edges_create(&h, mesh, err);
    if (ok) ok = half_edges_find_twins(&h, err);
    for (uint32_t vertex = 0; ok && vertex < h.vertex_count; vertex++)
        while (split_one_double_edge(&h, vertex))
            continue;
    if (ok) ok = give_each_fan_a_vertex(mesh, &h, err);
    half_edges_destroy(&h);
    return ok;
}
