#include "contour/plan.h"

#include "contour/bounds.h"
#include "contour/level.h"
#include "mesh/simplify.h"
#include "platform/number.h"
#include "scene/camera.h"

enum { DEFAULT_RESOLUTION = 256, MIN_TRIANGLES = 4 };

static bool check_range(const char *name, double found, double min, double max, floret_error *err)
{
    if (found >= min && found <= max) return true;
    return REFUSE(err, "%s: found %s, expected %s to %s", name,
                  number_format_digits(found, 6).digits, number_format_digits(min, 6).digits,
                  number_format_digits(max, 6).digits);
}

static bool check_box(const floret_box *box, floret_error *err)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(box->min[axis] < box->max[axis]) || !isfinite(box->max[axis] - box->min[axis]))
            return REFUSE(err, "bounds: %c runs from %s to %s, and the first must be the lower",
                          "xyz"[axis], number_format(box->min[axis]).digits,
                          number_format(box->max[axis]).digits);
    return true;
}

static bool check_printing(const floret_mesh_desc *d, floret_error *err)
{
    const double min_size = 1e-3, max_size = 1e6, max_thickness = 0.1; /* The last is a share. */
    if (d->size_mm != 0 && !check_range("size", d->size_mm, min_size, max_size, err)) return false;
    if (d->thickness_mm != 0 && d->size_mm == 0)
        return REFUSE(err, "a thickness is in millimetres, so the mesh needs a size too");
    if (!check_range("thickness", d->thickness_mm, 0, max_thickness * d->size_mm, err))
        return false;
    if (!check_range("dust", d->dust, 0, 1, err)) return false;
    if (d->max_triangles == 0) return true;
    if (d->max_triangles < MIN_TRIANGLES)
        return REFUSE(err, "triangles: a closed mesh has at least %d", MIN_TRIANGLES);
    return simplify_require(err);
}

bool read_mesh_desc(const floret_mesh_desc *asked, floret_mesh_desc *d, floret_error *err)
{
    copy_sized(d, sizeof *d, asked);
    if (d->resolution == 0) d->resolution = DEFAULT_RESOLUTION;
    if (!check_range("resolution", d->resolution, FLORET_MIN_MESH_RESOLUTION,
                     FLORET_MAX_MESH_RESOLUTION, err))
        return false;
    if (!check_range("bounds", d->bounds, FLORET_BOUNDS_AUTO, FLORET_BOUNDS_BOX, err)) return false;
    if (d->bounds == FLORET_BOUNDS_BOX && !check_box(&d->box, err)) return false;
    if (d->has_offset && !check_range("offset", d->offset, 0, d->resolution / 8.0, err))
        return false;
    return check_printing(d, err);
}

/* Whether all that the camera shows would lie within a cell or two of the whole object's mesh. */
static bool is_deep_view(const floret_scene *scene, aabb whole)
{
    const double min_magnification = 1000;
    camera view = camera_of(scene);
    return 2 * view.tan_half_fov * view.target_distance * min_magnification <
           aabb_longest_side(whole);
}

static bool find_bounds(const bounds_search *search, const floret_mesh_desc *desc, aabb *bounds,
                        bool *is_tight, floret_error *err)
{
    *is_tight = false;
    *bounds = (aabb){double3_from(desc->box.min), double3_from(desc->box.max)};
    if (desc->bounds == FLORET_BOUNDS_BOX) return true;
    if (desc->bounds == FLORET_BOUNDS_VIEW) return find_view_bounds(search, bounds, err);
    if (!find_whole_bounds(search, bounds, err)) return false;
    *is_tight = desc->bounds == FLORET_BOUNDS_WHOLE || !is_deep_view(search->scene, *bounds);
    if (*is_tight) return true;
    warn(&search->runner->warnings,
         "this is a deep view, so the mesh is of what the camera sees; --bounds whole gives the "
         "whole object");
    return find_view_bounds(search, bounds, err);
}

bool plan_grid(pass_runner *runner, const floret_scene *scene, const floret_mesh_desc *desc,
               mesh_grid *grid, floret_error *err)
{
    /* Every point of a surface that has grown by half the thickness lies in a ball that thick. */
    double for_thickness = desc->thickness_mm > 0 ? desc->thickness_mm / desc->size_mm / 2 : 0;
    double most_offset = desc->has_offset ? desc->offset : THIN_FIELD_LEVEL;
    bounds_search search = {.runner = runner,
                            .scene = scene,
                            .resolution = desc->resolution,
                            .growth = fmax(for_thickness, most_offset / desc->resolution)};
    aabb bounds;
    bool is_tight;
    if (!find_bounds(&search, desc, &bounds, &is_tight, err)) return false;
    if (!grid_create(grid, runner->info, scene, bounds, desc->resolution, err)) return false;
    if (double3_length(grid->origin) > 0 && desc->size_mm == 0)
        warn(&runner->warnings,
             "a file's floats cannot hold so small a mesh in its own place, so the middle of its "
             "bounds was moved to the origin; --size makes it larger");

    if (for_thickness == 0 && !desc->has_offset) return choose_level(runner, grid, err);
    /* The size in millimetres is that of the mesh, which may fill only a part of the bounds. */
    if (for_thickness > 0 && !is_tight && !tighten_bounds(&search, &bounds, err)) return false;
    grid->level = fmax(most_offset, for_thickness * aabb_longest_side(bounds) / grid->cell);
    return true;
}
