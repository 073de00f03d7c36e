#include "field/camera_fit.h"

enum { MIN_RAYS = 4 };

typedef struct ray_list {
    struct fitted_ray {
        double3 origin, direction;
        double3 place; /* (1, x, y) of its pixel */
        double3 point; /* where it meets the image plane */
        double error;  /* from where the fitted plane would have it */
    } rays[MAX_FITTED_RAYS];
    size_t count;
} ray_list;

/* Solves M v = b by Cramer's rule, for a symmetric M with these rows. The result is not finite if M
 * is singular. */
static double3 solve(const double3 rows[3], double3 b)
{
    double3 first = double3_cross(rows[1], rows[2]);
    double3 sum = {double3_dot(first, b), double3_dot(double3_cross(rows[2], rows[0]), b),
                   double3_dot(double3_cross(rows[0], rows[1]), b)};
    return double3_scale(sum, 1 / double3_dot(rows[0], first));
}

/* Adds the outer product of `a` and `b`, times a factor, to a matrix. */
static void add_outer(double3 rows[3], double3 a, double3 b, double factor)
{
    rows[0] = double3_add(rows[0], double3_scale(b, factor * a.x));
    rows[1] = double3_add(rows[1], double3_scale(b, factor * a.y));
    rows[2] = double3_add(rows[2], double3_scale(b, factor * a.z));
}

/* Returns the part of `v` that is at right angles to a unit vector. */
static double3 without_part_along(double3 v, double3 axis)
{
    return double3_subtract(v, double3_scale(axis, double3_dot(axis, v)));
}

static double3 mean_origin(const ray_list *list)
{
    double3 sum = {0};
    for (size_t i = 0; i < list->count; i++)
        sum = double3_add(sum, list->rays[i].origin);
    return double3_scale(sum, 1 / (double)list->count);
}

/* The point that is nearest to all the rays' lines. A march may start some way along its ray. */
static double3 meeting_point(const ray_list *list)
{
    double3 mean = mean_origin(list), b = {0};
    double n = (double)list->count;
    double3 rows[3] = {{n, 0, 0}, {0, n, 0}, {0, 0, n}};
    for (const struct fitted_ray *r = list->rays; r < list->rays + list->count; r++) {
        add_outer(rows, r->direction, r->direction, -1);
        b = double3_add(b, without_part_along(double3_subtract(r->origin, mean), r->direction));
    }
    return double3_add(mean, solve(rows, b));
}

/* Finds where each ray meets the image plane, which is at right angles to `forward`. It lies at
 * distance one from the eye or, for parallel rays, passes through the eye. */
static void project(ray_list *list, const fitted_camera *fit)
{
    const double min_cosine = 0.05; /* A fisheye's outer rays never meet that plane. */
    for (struct fitted_ray *r = list->rays; r < list->rays + list->count; r++) {
        double cosine = fmax(double3_dot(r->direction, fit->forward), min_cosine);
        r->point = fit->is_orthographic
                       ? without_part_along(double3_subtract(r->origin, fit->eye), fit->forward)
                       : double3_scale(r->direction, 1 / cosine);
    }
}

/* The pixel at x, y lies at centre + x * right + y * up. */
typedef struct image_plane {
    double3 centre, right, up;
} image_plane;

/* Returns how far a ray's point lies from the plane, once it is scaled by its place times
 * `weights`. */
static double3 residual(const struct fitted_ray *r, double3 weights, image_plane plane)
{
    double3 expected = double3_add(plane.centre, double3_add(double3_scale(plane.right, r->place.y),
                                                             double3_scale(plane.up, r->place.z)));
    return double3_subtract(double3_scale(r->point, double3_dot(r->place, weights)), expected);
}

static const double3 unweighted = {1, 0, 0};

/* Returns the plane with the least squared residuals, by solving the normal equations. */
static image_plane fit_plane(const ray_list *list, double3 weights)
{
    double3 normal_matrix[3] = {0}, moments[3] = {0};
    for (const struct fitted_ray *r = list->rays; r < list->rays + list->count; r++) {
        add_outer(normal_matrix, r->place, r->place, 1);
        add_outer(moments, r->point, r->place, double3_dot(r->place, weights));
    }
    double3 x = solve(normal_matrix, moments[0]), y = solve(normal_matrix, moments[1]),
            z = solve(normal_matrix, moments[2]);
    return (image_plane){
        .centre = {x.x, y.x, z.x}, .right = {x.y, y.y, z.y}, .up = {x.z, y.z, z.z}};
}

/* Returns the direction of the ray through the picture's centre. Points on a plane that is not the
 * camera's own are a homography of their pixels: they lie on a plane again once each is scaled by a
 * linear function of its place. Residuals are linear in that function's three weights, so the best
 * ones follow by least squares too, with their mean scale held at one. */
static double3 find_axis(const ray_list *list)
{
    static const double3 basis[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    image_plane planes[3];
    for (int k = 0; k < 3; k++)
        planes[k] = fit_plane(list, basis[k]);
    double3 squares[3] = {0}, places = {0};
    for (const struct fitted_ray *r = list->rays; r < list->rays + list->count; r++) {
        double3 a = residual(r, basis[0], planes[0]), b = residual(r, basis[1], planes[1]),
                c = residual(r, basis[2], planes[2]);
        const double3 axes[3] = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
        for (int k = 0; k < 3; k++)
            add_outer(squares, axes[k], axes[k], 1);
        places = double3_add(places, r->place);
    }
    /* An exact camera makes that matrix singular, until this term pins the scale. */
    places = double3_scale(places, 1 / (double)list->count);
    add_outer(squares, places, places, squares[1].y + squares[2].z);
    return double3_unit(fit_plane(list, solve(squares, places)).centre);
}

/* Sets the camera's kind, eye and axis, and each ray's point and error. */
static image_plane fit_axis(ray_list *list, fitted_camera *fit)
{
    const double max_parallel_spread = 1e-3;
    double3 sum = {0};
    for (size_t i = 0; i < list->count; i++)
        sum = double3_add(sum, list->rays[i].direction);
    double spread = sqrt(2 * fmax(1 - double3_length(sum) / (double)list->count, 0));
    *fit = (fitted_camera){.forward = double3_unit(sum),
                           .is_orthographic = spread < max_parallel_spread};
    fit->eye = fit->is_orthographic ? mean_origin(list) : meeting_point(list);
    project(list, fit);
    if (!fit->is_orthographic) {
        fit->forward = find_axis(list);
        project(list, fit);
    }
    image_plane plane = fit_plane(list, unweighted);
    for (struct fitted_ray *r = list->rays; r < list->rays + list->count; r++)
        r->error = double3_length(residual(r, unweighted, plane));
    return plane;
}

static int by_error(const void *first, const void *second)
{
    const struct fitted_ray *a = first, *b = second;
    return (a->error > b->error) - (a->error < b->error);
}

/* Returns the root mean square distance of the rays from those of the fitted camera, in half
 * heights. */
static double misfit_of(const ray_list *list, double3 centre, const fitted_camera *fit)
{
    double3 right = double3_cross(fit->forward, fit->up);
    image_plane own = {
        .centre = centre,
        .right = double3_scale(right, fit->is_mirrored ? -fit->half_height : fit->half_height),
        .up = double3_scale(fit->up, fit->half_height)};
    double sum = 0;
    for (const struct fitted_ray *r = list->rays; r < list->rays + list->count; r++) {
        double3 error = residual(r, unweighted, own);
        sum += double3_dot(error, error);
    }
    return sqrt(sum / (double)list->count) / fit->half_height;
}

/* Fits the camera, drops the quarter of the rays that fit worst, and repeats that a few times.
 * Those are outliers, and the rim of a lens that bends lines. */
static bool fit_rays(ray_list *list, fitted_camera *fit)
{
    const double max_misfit = 2, exact = 1e-4;
    enum { TRIMS = 3 };
    image_plane plane = fit_axis(list, fit);
    for (int trim = 0; trim < TRIMS && list->count >= 3 * MIN_RAYS; trim++) {
        if (!isfinite(double3_length(plane.centre))) return false;
        qsort(list->rays, list->count, sizeof *list->rays, by_error);
        if (list->rays[list->count - 1].error < exact * double3_length(plane.up)) break;
        list->count -= list->count / 4;
        plane = fit_axis(list, fit);
    }
    if (fit->is_orthographic) fit->eye = double3_add(fit->eye, plane.centre);
    fit->half_height = double3_length(plane.up);
    if (!(fit->half_height > 1e-6) || !isfinite(fit->half_height + double3_length(fit->eye)))
        return false;
    fit->up = double3_across(fit->forward, plane.up);
    fit->is_mirrored = double3_dot(double3_cross(fit->forward, fit->up), plane.right) < 0;
    fit->misfit = misfit_of(list, plane.centre, fit);
    return fit->misfit < max_misfit;
}

bool fit_camera(const call_record *record, uint32_t moment, const march *m, fitted_camera *fit)
{
    ray_list list;
    list.count = 0;
    for (uint32_t i = 0; i < fitted_pixel_count(record); i++) {
        pixel_calls pixel = call_record_at(record, moment, i, m->site);
        shader_ray ray;
        if (march_ray(m, pixel, &ray))
            list.rays[list.count++] = (struct fitted_ray){
                .origin = ray.origin, .direction = ray.direction, .place = {1, pixel.x, pixel.y}};
    }
    return list.count >= MIN_RAYS && fit_rays(&list, fit);
}
