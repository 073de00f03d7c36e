#include "meshes.h"

/* A corner of a triangle, with the vertices that follow it there. */
typedef struct corner {
    uint32_t vertex, next, last;
} corner;

static int compare_corners(const void *first, const void *second)
{
    const corner *a = first, *b = second;
    if (a->vertex != b->vertex) return a->vertex < b->vertex ? -1 : 1;
    return (a->next > b->next) - (a->next < b->next);
}

/* Takes positions or whole vertices, which start with their positions. */
static int compare_positions(const void *first, const void *second)
{
    const float *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis]) return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

/* Going from each triangle at a vertex to the next must visit them all, and end at the first. */
static void check_fan(const corner *fan, size_t count, const char *name)
{
    CHECK(count >= 3, "%s: vertex %u has %zu triangles", name, fan->vertex, count);
    const corner *at = fan;
    for (size_t i = 0; i < count; i++) {
        CHECK(i == 0 || fan[i].next != fan[i - 1].next, "%s: an edge has over two triangles", name);
        corner wanted = {.vertex = fan->vertex, .next = at->last};
        at = bsearch(&wanted, fan, count, sizeof *fan, compare_corners);
        CHECK(at, "%s: an edge has one triangle", name);
        CHECK((at == fan) == (i == count - 1), "%s: two fans meet at a vertex", name);
    }
}

void check_manifold(const floret_mesh *mesh, const char *name)
{
    size_t count = 3 * mesh->triangle_count, fans = 0;
    corner *corners = calloc(count, sizeof *corners);
    floret_mesh_vertex *sorted = calloc(mesh->vertex_count, sizeof *sorted);
    CHECK(corners && sorted && count > 0, "%s: no triangles", name);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *t = mesh->triangles[i / 3];
        corners[i] = (corner){.vertex = t[i % 3], .next = t[(i + 1) % 3], .last = t[(i + 2) % 3]};
        CHECK(t[i % 3] < mesh->vertex_count, "%s: an index is out of range", name);
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    for (size_t first = 0, end = 0; first < count; first = end, fans++) {
        while (end < count && corners[end].vertex == corners[first].vertex)
            end++;
        check_fan(corners + first, end - first, name);
    }
    CHECK(fans == mesh->vertex_count, "%s: a vertex has no triangle", name);

    memcpy(sorted, mesh->vertices, mesh->vertex_count * sizeof *sorted);
    qsort(sorted, mesh->vertex_count, sizeof *sorted, compare_positions);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *p = sorted[i].position, *n = sorted[i].normal;
        CHECK(isfinite(p[0] + p[1] + p[2]), "%s: a position is not finite", name);
        CHECK(i == 0 || compare_positions(p, sorted[i - 1].position) != 0,
              "%s: two vertices lie at %g,%g,%g", name, p[0], p[1], p[2]);
        CHECK_NEAR(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-4);
    }
    free(corners);
    free(sorted);
}

long euler_characteristic(const floret_mesh *mesh)
{
    return (long)mesh->vertex_count - (long)mesh->triangle_count / 2;
}

static double distance_between(const floret_mesh_vertex *v, const double point[3])
{
    return hypot(hypot(v->position[0] - point[0], v->position[1] - point[1]),
                 v->position[2] - point[2]);
}

const floret_mesh_vertex *nearest_vertex(const floret_mesh *mesh, const double point[3])
{
    const floret_mesh_vertex *nearest = mesh->vertices;
    double least = INFINITY;
    for (const floret_mesh_vertex *v = nearest; v < mesh->vertices + mesh->vertex_count; v++) {
        double distance = distance_between(v, point);
        if (distance < least) nearest = v;
        least = fmin(least, distance);
    }
    return nearest;
}

double distance_to_vertex(const floret_mesh *mesh, const double point[3])
{
    return distance_between(nearest_vertex(mesh, point), point);
}
