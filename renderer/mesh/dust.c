/* A shell that lies within a dropped shell must be dropped too. Its winding number shows whether it
 * does: a ray starts on the shell and runs along x, and counts one for each dropped shell that it
 * leaves, less one for each that it enters. */
#include "mesh/dust.h"

#include "base/error.h"

typedef struct shell_ray {
    double3 start;
    uint32_t shell;
    int winding;
} shell_ray;

typedef struct shell_filter {
    mesh_piece mesh;
    const uint32_t *labels; /* the shell of each vertex */
    const double *volumes;  /* for each shell, as are the next two */
    bool *drops, *has_ray;
    ARRAY_OF(shell_ray) rays; /* one for each shell that may stay, in order of y */
} shell_filter;

static uint32_t shell_of(const shell_filter *s, size_t triangle)
{
    return s->labels[s->mesh.triangles[triangle][0]];
}

static int compare_rays(const void *first, const void *second)
{
    double a = ((const shell_ray *)first)->start.y, b = ((const shell_ray *)second)->start.y;
    return (a > b) - (a < b);
}

static void make_rays(shell_filter *s)
{
    for (size_t i = 0; i < s->mesh.triangle_count; i++) {
        uint32_t shell = shell_of(s, i);
        if (s->drops[shell] || s->has_ray[shell]) continue;
        s->has_ray[shell] = true;
        /* With irrational weights, the ray runs through no vertex or edge of a regular grid. */
        double3 on_edge =
            double3_mix(piece_corner(&s->mesh, i, 0), piece_corner(&s->mesh, i, 1), 1 / PI);
        double3 start = double3_mix(on_edge, piece_corner(&s->mesh, i, 2), sqrt(2) - 1);
        ARRAY_PUSH(&s->rays, (shell_ray){.start = start, .shell = shell});
    }
    ARRAY_SORT(&s->rays, compare_rays);
}

/* Returns the index of the first ray that starts at `y` or above. */
static size_t first_ray_from(const shell_filter *s, double y)
{
    size_t low = 0, high = s->rays.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (s->rays.items[middle].start.y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns 1 if the ray meets the triangle from behind, -1 if from the front, and else 0. */
static int crossing_of(double3 start, const double3 corners[3])
{
    /* Seen along x, these are the barycentric coordinates of the ray, times twice the area. */
    double weights[3], x = 0;
    for (int i = 0; i < 3; i++) {
        double3 to_next = double3_subtract(corners[(i + 1) % 3], start);
        double3 to_last = double3_subtract(corners[(i + 2) % 3], start);
        weights[i] = double3_cross(to_next, to_last).x;
        x += weights[i] * (corners[i].x - start.x);
    }
    if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0) return x > 0;
    if (weights[0] < 0 && weights[1] < 0 && weights[2] < 0) return -(x < 0);
    return 0;
}

/* Adds a triangle of a dropped shell to the winding numbers of the rays that cross it. */
static void count_crossings(shell_filter *s, size_t triangle)
{
    const double3 corners[3] = {piece_corner(&s->mesh, triangle, 0),
                                piece_corner(&s->mesh, triangle, 1),
                                piece_corner(&s->mesh, triangle, 2)};
    double low = fmin(corners[0].y, fmin(corners[1].y, corners[2].y));
    double high = fmax(corners[0].y, fmax(corners[1].y, corners[2].y));
    double volume = s->volumes[shell_of(s, triangle)];
    for (size_t i = first_ray_from(s, low); i < s->rays.count; i++) {
        shell_ray *ray = &s->rays.items[i];
        if (ray->start.y > high) break;
        /* A dropped shell can only contain a smaller one. Without this test, a speck that overlaps
         * a large part just where the part's ray starts would take the part with it. */
        if (fabs(s->volumes[ray->shell]) >= fabs(volume)) continue;
        ray->winding += crossing_of(ray->start, corners) * (volume < 0 ? -1 : 1);
    }
}

static void choose_shells(shell_filter *s, size_t count, dust_rule rule)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, s->volumes[i]);
    for (size_t i = 0; i < count; i++) {
        double volume = s->volumes[i];
        s->drops[i] = volume < 0 ? rule.fills_hollows : volume < rule.min_share * largest;
        if (fabs(volume) < rule.min_volume) s->drops[i] = true;
    }
    make_rays(s);
    for (size_t i = 0; i < s->mesh.triangle_count; i++)
        if (s->drops[shell_of(s, i)]) count_crossings(s, i);
    for (size_t i = 0; i < s->rays.count; i++)
        s->drops[s->rays.items[i].shell] = s->rays.items[i].winding != 0;
}

bool remove_dust(whole_mesh *mesh, dust_rule rule, floret_mesh *summary, floret_error *err)
{
    if (rule.min_share == 0 && rule.min_volume == 0 && !rule.fills_hollows) return true;
    mesh_shells shells = {0};
    uint32_t *labels = whole_find_shells(mesh, &shells, err);
    size_t count = shells.volumes.count;
    shell_filter s = {.mesh = whole_as_piece(mesh),
                      .labels = labels,
                      .volumes = shells.volumes.items,
                      .drops = allocate(count, sizeof *s.drops, err),
                      .has_ray = allocate(count, sizeof *s.has_ray, err)};
    bool *is_dropped = allocate(mesh->triangle_count, sizeof *is_dropped, err);
    bool ok = labels && s.drops && s.has_ray && is_dropped;
    if (ok) choose_shells(&s, count, rule);
    if (s.rays.failed) ok = OUT_OF_MEMORY(err);

    for (size_t i = 0; ok && i < count; i++) {
        summary->dropped_parts += s.drops[i] && s.volumes[i] >= 0;
        summary->filled_hollows += s.drops[i] && s.volumes[i] < 0;
    }
    for (size_t i = 0; ok && i < mesh->triangle_count; i++)
        is_dropped[i] = s.drops[shell_of(&s, i)];
    if (ok) whole_drop_triangles(mesh, is_dropped);

    free(is_dropped);
    ARRAY_FREE(&s.rays);
    free(s.has_ray);
    free(s.drops);
    free(labels);
    shells_destroy(&shells);
    if (!ok) return false;
    return whole_drop_unused_vertices(mesh, err);
}
