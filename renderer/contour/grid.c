#include "contour/grid.h"

#include <float.h>

/* The greatest magnitude of any coordinate in the box. */
static double reach_of(aabb box)
{
    return double3_max_component(double3_max(box.max, double3_scale(box.min, -1)));
}

query_setup queries_within(const gpu_info *gpu, const floret_scene *scene, aabb box, double detail)
{
    const double min_ulps = 32; /* between the taps of a gradient that is good to a few percent */
    bool needs_doubles = detail < min_ulps * field_ulp(scene, reach_of(box), false);
    return (query_setup){.scene = scene,
                         .tolerance = detail,
                         .in_doubles = needs_doubles && can_use_doubles(gpu, scene)};
}

static bool check_precision(const mesh_grid *grid, const gpu_info *gpu, floret_error *err)
{
    const double min_ulps = 4;
    /* The shaders square lengths in floats, and so do the programs that read a mesh. */
    const double min_cell = 1e-18, max_reach = 1e15;
    if (grid->cell < min_cell || reach_of(grid->bounds) > max_reach)
        return REFUSE(err, "the bounds are too small or too far out; a cell must be at least 1e-18 "
                           "long, and within 1e15 of the origin");
    if (grid->cell >= min_ulps * field_ulp(grid->scene, reach_of(grid->bounds), grid->in_doubles))
        return true;
    return REFUSE(err,
                  "precision runs out at cells this small, so use larger bounds or a lower "
                  "resolution: %s",
                  why_precision_ends(gpu, grid->scene, grid->in_doubles, false));
}

/* Returns the most steps per cell for which lattice points stay four ulps apart, as floats up to
 * `reach`. That leaves room for rounding them again when the mesh is scaled. */
static double lattice_for(double cell, double reach)
{
    const double max_lattice = 1 << 14; /* Within a brick, a float holds no finer steps. */
    return fmin(exp2(floor(log2(cell / (4 * FLT_EPSILON * reach)))), max_lattice);
}

bool grid_create(mesh_grid *grid, const gpu_info *gpu, const floret_scene *scene, aabb bounds,
                 uint32_t resolution, floret_error *err)
{
    double longest = aabb_longest_side(bounds), cell = longest / resolution, size[3];
    *grid = (mesh_grid){.scene = scene,
                        .bounds = bounds,
                        .centre = double3_mix(bounds.min, bounds.max, 0.5),
                        .cell = cell,
                        .overshoot = 1};
    grid->in_doubles = queries_within(gpu, scene, bounds, cell * TAP_REACH).in_doubles;
    if (!check_precision(grid, gpu, err)) return false;

    double3_store(size, aabb_size(bounds));
    for (int axis = 0; axis < 3; axis++) {
        /* Rounding the vertices could turn such a sheet inside out. */
        if (size[axis] < cell / 16)
            return REFUSE(err,
                          "the bounds are under a sixteenth of a cell thick along %c; widen them, "
                          "or raise the resolution",
                          "xyz"[axis]);
        grid->samples[axis] = (uint32_t)fmax(round(size[axis] / cell), 1) + 2;
        grid->bricks[axis] = divide_up(grid->samples[axis] - 1, FL_BRICK_CELLS);
    }

    /* Making a vertex unique may move it by eight steps, which should not show. */
    const double min_lattice = 128;
    grid->lattice = lattice_for(cell, fmax(reach_of(bounds), longest));
    if (grid->lattice < min_lattice) {
        grid->origin = grid->centre;
        grid->lattice = lattice_for(cell, longest);
    }
    return true;
}

uint32_t grid_brick_stride(const mesh_grid *grid, int axis)
{
    return (axis > 0 ? grid->bricks[0] : 1) * (axis > 1 ? grid->bricks[1] : 1);
}

uint32_t grid_brick_coordinate(const mesh_grid *grid, uint32_t brick, int axis)
{
    return brick / grid_brick_stride(grid, axis) % grid->bricks[axis];
}

double3 grid_first_sample(const mesh_grid *grid, uint32_t brick)
{
    double place[3];
    for (int axis = 0; axis < 3; axis++) {
        double first_cell = grid_brick_coordinate(grid, brick, axis) * FL_BRICK_CELLS;
        place[axis] = first_cell - FL_BRICK_APRON - (grid->samples[axis] - 1) / 2.0;
    }
    return double3_from(place);
}
