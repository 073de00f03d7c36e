/* The grid on which a mesh's field is sampled, and its bricks.
 *
 * The bounds are divided into cubes, and a sample lies in the middle of each. One more layer of
 * samples lies outside. The faces of the bounds, and of objects at round coordinates, thus fall
 * between two samples and not on one. */
#ifndef FLORET_CONTOUR_GRID_H
#define FLORET_CONTOUR_GRID_H

#include "field/queries.h"

/* A box whose sides run along the axes of world space. */
typedef struct aabb {
    double3 min, max;
} aabb;

static inline double3 aabb_size(aabb box)
{
    return double3_subtract(box.max, box.min);
}

static inline double aabb_longest_side(aabb box)
{
    return double3_max_component(aabb_size(box));
}

static inline aabb aabb_around(double3 centre, double half_side)
{
    double3 half = {half_side, half_side, half_side};
    return (aabb){double3_subtract(centre, half), double3_add(centre, half)};
}

/* How far apart passes/mesh_crossings.comp takes the taps of a gradient, in cells. */
#define TAP_REACH (1.0 / 32)

/* The most by which an estimate is divided. An estimator that overshoots more needs a
 * trace.step_scale. */
#define MAX_OVERSHOOT 8.0

/* Returns a setup for queries that resolve lengths of `detail` within the box. It asks for doubles
 * only if floats are too coarse. */
query_setup queries_within(const gpu_info *gpu, const floret_scene *scene, aabb box, double detail);

typedef struct mesh_grid {
    const floret_scene *scene; /* borrowed */
    aabb bounds;
    double3 centre;
    double cell; /* a cell's side, in the scene's units */
    /* The mesh lies where the estimate, divided by `overshoot`, is `isovalue` cells. */
    double isovalue, overshoot;
    uint32_t samples[3]; /* along each axis, with the two outside */
    uint32_t bricks[3];
    bool in_doubles;
    /* Vertices are given from this point of world space. It is the origin, unless floats could then
     * not tell them apart. */
    double3 origin;
    double lattice; /* vertices are rounded to this many steps per cell; a power of two */
} mesh_grid;

/* Lays a grid over the bounds, with an isovalue of zero and no overshoot. It refuses bounds that
 * are much thinner than a cell, or too small for the formula's precision. */
bool grid_create(mesh_grid *grid, const gpu_info *gpu, const floret_scene *scene, aabb bounds,
                 uint32_t resolution, floret_error *err);

/* Bricks are numbered with x running fastest. */
static inline uint32_t grid_brick_count(const mesh_grid *grid)
{
    return grid->bricks[0] * grid->bricks[1] * grid->bricks[2];
}

/* Returns the difference between the numbers of two bricks that are neighbours along an axis. */
uint32_t grid_brick_stride(const mesh_grid *grid, int axis);

/* Returns how many bricks lie below this one along an axis. */
uint32_t grid_brick_coordinate(const mesh_grid *grid, uint32_t brick, int axis);

/* Returns the position of a brick's first sample, in cells from the centre. */
double3 grid_first_sample(const mesh_grid *grid, uint32_t brick);

#endif
