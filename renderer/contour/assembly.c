#include "contour/assembly.h"

#include "contour/seams.h"
#include "platform/os.h"

/* The state of turning one brick after another into a piece. The arrays have room for the largest
 * brick. */
typedef struct assembly {
    const mesh_grid *grid;
    mesh_shells *shells;
    seams seams;
    floret_mesh_vertex *vertices;
    uint32_t *shell_labels;     /* for each vertex */
    uint32_t *borrowed_numbers; /* for each vertex of the apron */

    /* The present brick. */
    uint32_t brick;
    brick_mesh part;
    mesh_piece piece;

    /* Measuring a piece takes as long as writing it and making the next, so another thread does it
     * meanwhile. Until that thread is joined, the other members may only be read. */
    os_thread *measuring;
    floret_error measuring_error; /* Its status stays FLORET_OK unless the thread fails. */
} assembly;

static void convert_vertices(const mesh_grid *grid, uint32_t brick,
                             const struct fl_mesh_vertex *from, floret_mesh_vertex *to,
                             size_t count)
{
    double3 first = grid_first_sample(grid, brick);
    double3 centre = double3_subtract(grid->centre, grid->origin);
    for (size_t i = 0; i < count; i++) {
        /* This sum is exact, so a vertex and its copy in an apron become the same floats. */
        double3 place = double3_add(first, double3_from_floats(from[i].position));
        double3_store_floats(to[i].position, double3_add(centre, double3_scale(place, grid->cell)));
        memcpy(to[i].normal, from[i].normal, sizeof to[i].normal);
        memcpy(to[i].colour, &from[i].colour, sizeof to[i].colour);
    }
}

static bool assemble_piece(assembly *a, const brick_counts *counts, brick_mesh part,
                           floret_error *err)
{
    uint32_t own = counts->lengths[FL_OWN_VERTICES];
    a->brick = counts->brick;
    a->part = part;
    a->piece = (mesh_piece){.vertices = a->vertices,
                            .vertex_count = own + counts->lengths[FL_APRON_VERTICES],
                            .own_count = own,
                            .first_number = a->piece.first_number + a->piece.own_count,
                            .borrowed_numbers = a->borrowed_numbers,
                            .triangles = (const uint32_t(*)[3])part.triangles,
                            .triangle_count = 2 * counts->lengths[FL_QUADS]};
    convert_vertices(a->grid, a->brick, part.vertices, a->vertices, a->piece.vertex_count);
    for (uint32_t i = own; i < a->piece.vertex_count; i++) {
        const seam_vertex *original = seams_find(&a->seams, a->brick, part.vertices[i].item);
        if (!original)
            return FAIL(err, "the formula gave two answers at one point, so its mesh would have "
                             "holes; it may read a variable that it has not set");
        a->borrowed_numbers[i - own] = original->number;
        a->shell_labels[i] = original->shell;
    }
    return true;
}

static void *measure_piece(void *user)
{
    assembly *a = user;
    if (!shells_add_piece(a->shells, &a->piece, a->shell_labels, &a->measuring_error)) return NULL;
    for (uint32_t i = 0; i < a->piece.own_count; i++)
        seams_note(&a->seams, a->brick,
                   (seam_vertex){.item = a->part.vertices[i].item,
                                 .number = a->piece.first_number + i,
                                 .shell = a->shell_labels[i]});
    seams_finish_brick(&a->seams, a->brick, &a->measuring_error);
    return NULL;
}

static bool finish_measuring(assembly *a, floret_error *err)
{
    os_thread_join(&a->measuring);
    if (a->measuring_error.status == FLORET_OK) return true;
    if (err) *err = a->measuring_error;
    return false;
}

static bool make_piece(brick_runner *bricks, const brick_counts *counts, assembly *a,
                       floret_error *err)
{
    brick_mesh part;
    if (!contour_brick(bricks, counts, &part, err)) return false;
    if (!finish_measuring(a, err)) return false;
    if (!assemble_piece(a, counts, part, err)) return false;
    a->measuring = os_thread_start(measure_piece, a);
    if (!a->measuring) measure_piece(a);
    return true;
}

bool contour_make(contour *c, mesh_shells *shells, piece_sink sink, floret_error *err)
{
    uint32_t longest[FL_MESH_LISTS] = {0};
    for (size_t i = 0; i < c->counted.count; i++)
        for (int list = 0; list < FL_MESH_LISTS; list++)
            longest[list] = MAX(longest[list], c->counted.items[i].lengths[list]);
    size_t max_vertices = longest[FL_OWN_VERTICES] + longest[FL_APRON_VERTICES];
    assembly a = {
        .grid = c->bricks.grid,
        .shells = shells,
        .vertices = allocate(max_vertices, sizeof *a.vertices, err),
        .shell_labels = allocate(max_vertices, sizeof *a.shell_labels, err),
        .borrowed_numbers = allocate(longest[FL_APRON_VERTICES], sizeof *a.borrowed_numbers, err),
    };
    bool ok = a.vertices && a.shell_labels && a.borrowed_numbers;
    if (ok) ok = seams_create(&a.seams, a.grid, err);
    if (ok) ok = brick_runner_reserve(&c->bricks, longest, err);
    for (size_t i = 0; ok && i < c->counted.count; i++) {
        ok = make_piece(&c->bricks, &c->counted.items[i], &a, err);
        if (ok) ok = sink.take(sink.user, &a.piece, err);
    }
    if (!finish_measuring(&a, ok ? err : NULL)) ok = false;
    seams_destroy(&a.seams);
    free(a.vertices);
    free(a.shell_labels);
    free(a.borrowed_numbers);
    return ok && gpu_check_validation(c->bricks.runner->gpu, err);
}
