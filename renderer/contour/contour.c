#include "contour/contour.h"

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
            uint32_t coordinate = grid_brick_coordinate(grid, brick, axis);
            is_at_bounds |= coordinate == 0 || coordinate == grid->bricks[axis] - 1;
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
        uint32_t last = is_upper ? grid->bricks[axis] - 1 : 0;
        if (!((counts->status.sides >> side) & 1)) continue;
        if (grid_brick_coordinate(grid, counts->brick, axis) == last) continue;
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
    if (ok) ok = brick_runner_prepare(b, err);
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

void contour_destroy(contour *c)
{
    brick_runner_destroy(&c->bricks);
    ARRAY_FREE(&c->counted);
}
