#include "contour/seams.h"

/* An item is four times its cell's index, plus the vertex's number within the cell. These are its
 * strides along each axis. */
static const uint32_t item_strides[3] = {4, 4 * FL_BRICK_SAMPLES,
                                         4 * (FL_BRICK_SAMPLES * FL_BRICK_SAMPLES)};

static uint32_t cell_coordinate(uint32_t item, int axis)
{
    return item / item_strides[axis] % FL_BRICK_SAMPLES;
}

bool seams_create(seams *s, const mesh_grid *grid, floret_error *err)
{
    *s = (seams){.grid = grid, .of_brick = allocate(grid_brick_count(grid), sizeof(seam), err)};
    return s->of_brick != NULL;
}

static void forget_before(seams *s, uint32_t brick)
{
    for (; s->first_kept < brick; s->first_kept++)
        ARRAY_FREE(&s->of_brick[s->first_kept]);
}

void seams_destroy(seams *s)
{
    if (s->of_brick) forget_before(s, grid_brick_count(s->grid));
    free(s->of_brick);
    s->of_brick = NULL;
}

void seams_note(seams *s, uint32_t brick, seam_vertex vertex)
{
    bool is_on_upper_face = false;
    for (int axis = 0; axis < 3; axis++)
        is_on_upper_face |=
            cell_coordinate(vertex.item, axis) == FL_BRICK_APRON + FL_BRICK_CELLS - 1;
    if (is_on_upper_face) ARRAY_PUSH(&s->of_brick[brick], vertex);
}

bool seams_finish_brick(seams *s, uint32_t brick, floret_error *err)
{
    uint32_t diagonal = 0;
    for (int axis = 0; axis < 3; axis++)
        diagonal += grid_brick_stride(s->grid, axis);
    if (brick > diagonal) forget_before(s, brick - diagonal);
    return !s->of_brick[brick].failed || OUT_OF_MEMORY(err);
}

static int compare_items(const void *item, const void *vertex)
{
    uint32_t a = *(const uint32_t *)item, b = ((const seam_vertex *)vertex)->item;
    return (a > b) - (a < b);
}

const seam_vertex *seams_find(const seams *s, uint32_t brick, uint32_t item)
{
    uint32_t owner = brick;
    for (int axis = 0; axis < 3; axis++) {
        if (cell_coordinate(item, axis) >= FL_BRICK_APRON) continue;
        if (grid_brick_coordinate(s->grid, brick, axis) == 0) return NULL;
        owner -= grid_brick_stride(s->grid, axis);
        item += FL_BRICK_CELLS * item_strides[axis];
    }
    const seam *kept = &s->of_brick[owner];
    if (kept->count == 0) return NULL;
    return bsearch(&item, kept->items, kept->count, sizeof *kept->items, compare_items);
}
