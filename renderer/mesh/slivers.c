/* A sliver's middle corner lies almost on its longest edge. Flipping that edge joins the corner to
 * the far corner of the triangle on the other side. That cuts the other triangle in two, and leaves
 * the surface where it was. */
#include "mesh/slivers.h"

#include "base/error.h"
#include "mesh/half_edges.h"

/* A triangle whose aspect_ratio is below this is a sliver. */
static const double sliver_ratio = 1e-3;

static double3 edge_vector(const whole_mesh *mesh, uint32_t from, uint32_t to)
{
    return double3_subtract(double3_from_floats(mesh->vertices.items[to].position),
                            double3_from_floats(mesh->vertices.items[from].position));
}

/* Returns a triangle's least height over its longest edge. */
static double aspect_ratio(const whole_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    double3 ab = edge_vector(mesh, a, b), bc = edge_vector(mesh, b, c),
            ca = edge_vector(mesh, c, a);
    double longest_squared =
        fmax(double3_dot(ab, ab), fmax(double3_dot(bc, bc), double3_dot(ca, ca)));
    return double3_length(double3_cross(ab, bc)) / longest_squared;
}

/* Whether the triangle is a sliver whose middle corner is c. */
static bool is_sliver(const whole_mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    return double3_dot(edge_vector(mesh, c, a), edge_vector(mesh, c, b)) < 0 &&
           aspect_ratio(mesh, a, b, c) < sliver_ratio;
}

/* Flips the edge if it is a sliver's longest, and that helps. `is_stale` marks the vertices whose
 * half-edges have changed since `h` was made. */
static bool try_flip(const whole_mesh *mesh, half_edges *h, uint32_t edge, bool *is_stale)
{
    uint32_t twin = h->twins[edge];
    uint32_t a = h->starts[edge], b = half_edge_end(h, edge);
    uint32_t c = half_edge_end(h, half_edge_next(edge)), d = half_edge_end(h, half_edge_next(twin));
    if (is_stale[a] || is_stale[b] || is_stale[c] || is_stale[d]) return false;
    if (!is_sliver(mesh, a, b, c)) return false;
    double before = aspect_ratio(mesh, a, b, c);
    if (c == d || half_edges_between(h, c, d) > 0) return false;
    if (fmin(aspect_ratio(mesh, a, d, c), aspect_ratio(mesh, b, c, d)) <= before) return false;
    /* The triangles a b c and b a d become a d c and b c d. */
    h->starts[half_edge_next(edge)] = d;
    h->starts[half_edge_next(twin)] = c;
    is_stale[a] = is_stale[b] = is_stale[c] = is_stale[d] = true;
    return true;
}

/* Where no flip is possible, the middle corner moves off the edge, by a thousandth of its
 * length. */
static void widen_slivers(whole_mesh *mesh)
{
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i / 3];
        uint32_t a = corners[i % 3], b = corners[(i + 1) % 3], c = corners[(i + 2) % 3];
        if (!is_sliver(mesh, a, b, c)) continue;
        floret_mesh_vertex *middle = &mesh->vertices.items[c];
        double3 edge = edge_vector(mesh, a, b);
        double3 away = double3_across(double3_unit(edge), double3_from_floats(middle->normal));
        double3_store_floats(middle->position,
                             double3_add(double3_from_floats(middle->position),
                                         double3_scale(away, sliver_ratio * double3_length(edge))));
    }
}

bool remove_slivers(whole_mesh *mesh, floret_error *err)
{
    enum { MAX_ROUNDS = 16 }; /* Slivers that lie side by side take a round each. */
    bool ok = true, has_flipped = true;
    for (int round = 0; ok && has_flipped && round < MAX_ROUNDS; round++) {
        half_edges h;
        bool *is_stale = allocate(mesh->vertices.count, sizeof *is_stale, err);
        ok = half_edges_create(&h, mesh, err);
        if (!is_stale) ok = false;
        if (ok) ok = half_edges_find_twins(&h, err);
        has_flipped = false;
        for (uint32_t edge = 0; ok && edge < h.count; edge++)
            has_flipped |= try_flip(mesh, &h, edge, is_stale);
        half_edges_destroy(&h);
        free(is_stale);
    }
    if (ok) widen_slivers(mesh);
    return ok;
}
