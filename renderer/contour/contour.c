#include "contour/contour.h"

#include "contour/seams.h"
#include "platform/os.h"

typedef ARRAY_OF(uint32_t) brick_queue;

/* Queues the bricks that the surface may pass through, by the estimate at the middle of each. A
 * brick deep in the solid has no surface either, unless the bounds cut it. */
static bool queue_near_bricks(pass_runner *runner, const mesh_grid *grid, bool *is_queued,
                              brick_queue *queue, floret_error *err)
{
    const double half_side = (FL_BRICK_SAMPLES - 1) / 2.0, radius = sqrt(3) * half_side;
    uint32_t count = grid_brick_count(grid);
    struct fl_ray_query *middles = allocate(count, sizeof *middles, err);
    if (!middles) return false;
    for (uint32_t brick = 0; brick < count; brick++) {
        double3 place =
            double3_add(grid_first_sample(grid, brick), (double3){half_side, half_side, half_side});
        middles[brick] = point_query(double3_add(grid->centre, double3_scale(place, grid->cell)));
    }
    query_setup setup = {
        .scene = grid->scene, .tolerance = grid->cell / 2, .in_doubles = grid->in_doubles};
    bool ok = run_queries(runner, &setup, middles, count, err);

    double step_scale = fmin(scene_number(grid->scene, KEY_TRACE_STEP_SCALE), 1);
    for (uint32_t brick = 0; ok && brick < count; brick++) {
        double clearance =
            (middles[brick].estimate / (grid->cell * grid->overshoot) - grid->isovalue) *
            step_scale;
        bool is_at_bounds = false;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t place = grid_brick_coordinate(grid, brick, axis);
            is_at_bounds |= place == 0 || place == grid->bricks[axis] - 1;
        }
        if (clearance > radius || (clearance < -radius && !is_at_bounds)) continue;
        is_queued[brick] = true;
        ARRAY_PUSH(queue, brick);
    }
    free(middles);
    return ok;
}

/* An estimator that overshoots may have hidden a brick. Following the surface into each neighbour
 * that it reaches keeps the mesh closed all the same. */
static void queue_neighbours(const mesh_grid *grid, const brick_counts *counts, bool *is_queued,
                             brick_queue *queue)
{
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        bool is_upper = side % 2;
        uint32_t last_place = is_upper ? grid->bricks[axis] - 1 : 0;
        if (!((counts->status.sides >> side) & 1)) continue;
        if (grid_brick_coordinate(grid, counts->brick, axis) == last_place) continue;
        uint32_t stride = grid_brick_stride(grid, axis);
        uint32_t neighbour = is_upper ? counts->brick + stride : counts->brick - stride;
        if (!is_queued[neighbour]) ARRAY_PUSH(queue, neighbour);
        is_queued[neighbour] = true;
    }
}

static int compare_bricks(const void *first, const void *second)
{
    uint32_t a = ((const brick_counts *)first)->brick, b = ((const brick_counts *)second)->brick;
    return (a > b) - (a < b);
}

bool contour_count(contour *c, floret_error *err)
{
    brick_runner *b = &c->bricks;
    brick_queue queue = {0};
    bool *is_queued = allocate(grid_brick_count(b->grid), sizeof *is_queued, err);
    bool ok = is_queued && queue_near_bricks(b->runner, b->grid, is_queued, &queue, err);
    if (ok) ok = brick_runner_prepare(b, (uint32_t[FL_MESH_LISTS]){0}, err);
    for (size_t i = 0; ok && i < queue.count; i++) {
        brick_counts counts = {.brick = queue.items[i]};
        ok = count_brick(b, &counts, err);
        if (ok) ok = mesh_progress_show(b->progress, (double)(i + 1) / (double)queue.count, err);
        if (!ok || counts.lengths[FL_OWN_VERTICES] == 0) continue;
        ARRAY_PUSH(&c->counted, counts);
        c->vertex_count += counts.lengths[FL_OWN_VERTICES];
        c->triangle_count += 2 * counts.lengths[FL_QUADS];
        queue_neighbours(b->grid, &counts, is_queued, &queue);
    }
    if (ok && (queue.failed || c->counted.failed)) ok = OUT_OF_MEMORY(err);
    ARRAY_SORT(&c->counted, compare_bricks);
    ARRAY_FREE(&queue);
    free(is_queued);
    return ok;
}

/* What it takes to turn one brick after another into a piece. The arrays suit the largest. */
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

    /* Measuring a piece takes as long as writing it and making the next, so a thread does it
     * meanwhile. Until that is joined, the rest may only be read. */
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
    if (!finish_measuring(a, err) || !assemble_piece(a, counts, part, err)) return false;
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
    size_t most_vertices = longest[FL_OWN_VERTICES] + longest[FL_APRON_VERTICES];
    assembly a = {
        .grid = c->bricks.grid,
        .shells = shells,
        .vertices = allocate(most_vertices, sizeof *a.vertices, err),
        .shell_labels = allocate(most_vertices, sizeof *a.shell_labels, err),
        .borrowed_numbers = allocate(longest[FL_APRON_VERTICES], sizeof *a.borrowed_numbers, err),
    };
    bool ok = a.vertices && a.shell_labels && a.borrowed_numbers;
    if (ok) ok = seams_create(&a.seams, a.grid, err);
    if (ok) ok = brick_runner_prepare(&c->bricks, longest, err);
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

void contour_destroy(contour *c)
{
    brick_runner_destroy(&c->bricks);
    ARRAY_FREE(&c->counted);
}
