#include "contour/plan.h"

#include "contour/bounds.h"
#include "contour/traits.h"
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
    /* The thickness is a share of the size. */
    const double min_size = 1e-3, max_size = 1e6, max_thickness = 0.1;
    if (d->size_mm != 0 && !check_range("size", d->size_mm, min_size, max_size, err)) return false;
    if (d->thickness_mm != 0 && d->size_mm == 0)
        return REFUSE(err, "a thickness is in millimetres, so the mesh needs a size too");
    if (!(d->thickness_mm >= 0 && d->thickness_mm <= max_thickness * d->size_mm))
        return REFUSE(err, "thickness: found %s mm, expected at most a tenth of the size",
                      number_format_digits(d->thickness_mm, 6).digits);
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
    if (d->offset != 0) d->has_offset = true;
    for (int axis = 0; axis < 3 && d->bounds == FLORET_BOUNDS_AUTO; axis++)
        if (d->box.min[axis] != d->box.max[axis]) d->bounds = FLORET_BOUNDS_BOX;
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

/* Finds the bounds of this kind. If *kind is FLORET_BOUNDS_AUTO, this replaces it by the kind that
 * it chose. The bounds of the whole object still need tightening. */
static bool find_bounds(const bounds_search *search, const floret_box *box, floret_bounds *kind,
                        aabb *bounds, floret_error *err)
{
    *bounds = (aabb){double3_from(box->min), double3_from(box->max)};
    if (*kind == FLORET_BOUNDS_BOX) return true;
    if (*kind != FLORET_BOUNDS_VIEW && !find_whole_bounds(search, bounds, err)) return false;
    if (*kind == FLORET_BOUNDS_AUTO) {
        *kind = is_deep_view(search->scene, *bounds) ? FLORET_BOUNDS_VIEW : FLORET_BOUNDS_WHOLE;
        if (*kind == FLORET_BOUNDS_VIEW)
            warn(&search->runner->warnings, "this is a deep view, so the mesh is of what the "
                                            "camera sees; --bounds whole gives the whole object");
    }
    return *kind == FLORET_BOUNDS_WHOLE || find_view_bounds(search, bounds, err);
}

/* These offsets are in cells. The first makes a sheet without thickness into a wall that no row of
 * samples can miss. A wire needs the second, which is over half a cell's diagonal, or it may break
 * into beads. */
static const double sheet_offset = 0.55, wire_offset = 0.9;

/* Returns the offset in cells, before a thickness raises it. */
static double min_offset(const floret_mesh_desc *desc, bool has_inside)
{
    if (desc->thickness_mm > 0) return fmax(desc->offset, wire_offset);
    if (desc->has_offset) return desc->offset;
    return has_inside ? 0 : sheet_offset;
}

bool plan_grid(pass_runner *runner, const floret_scene *scene, const floret_mesh_desc *desc,
               mesh_grid *grid, floret_error *err)
{
    /* Every point of a surface that has grown by half the thickness lies in a ball that thick. */
    double thickness_growth = desc->thickness_mm > 0 ? desc->thickness_mm / desc->size_mm / 2 : 0;
    bounds_search search = {.runner = runner,
                            .scene = scene,
                            .resolution = desc->resolution,
                            .growth =
                                fmax(thickness_growth, min_offset(desc, false) / desc->resolution)};
    floret_bounds kind = desc->bounds;
    aabb bounds;
    if (!find_bounds(&search, &desc->box, &kind, &bounds, err)) return false;
    if (!grid_create(grid, runner->info, scene, bounds, desc->resolution, err)) return false;
    field_traits traits;
    if (!measure_traits(runner, scene, bounds, grid->cell, &traits, err)) return false;

    /* The size in millimetres is that of the mesh, which may fill only a part of given bounds. */
    bool is_whole = kind == FLORET_BOUNDS_WHOLE;
    aabb filled = bounds;
    if (thickness_growth > 0 && !is_whole && !shrink_bounds(&search, &filled, err)) return false;
    if ((thickness_growth > 0 || is_whole) &&
        !tighten_bounds(&search, traits.overshoot, &filled, err))
        return false;
    if (is_whole && !grid_create(grid, runner->info, scene, filled, desc->resolution, err))
        return false;

    grid->overshoot = traits.overshoot;
    grid->isovalue = fmax(min_offset(desc, traits.has_inside),
                          thickness_growth * aabb_longest_side(filled) / grid->cell);
    if (double3_length(grid->origin) > 0 && desc->size_mm == 0)
        warn(&runner->warnings,
             "a file's floats cannot hold so small a mesh in its own place, so the middle of its "
             "bounds was moved to the origin; --size makes it larger");
    return true;
}
