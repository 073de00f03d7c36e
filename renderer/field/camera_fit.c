#include "field/camera_fit.h"

typedef struct ray_list {
    shader_ray rays[MAX_FITTED_RAYS];
    double3 places[MAX_FITTED_RAYS]; /* (1, x, y) of each one's pixel */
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

/* Points that lie near centre + x * right + y * up. */
typedef struct image_plane {
    double3 centre, right, up;
} image_plane;

static image_plane fit_plane(const ray_list *list, const double3 *points)
{
    double3 normal[3] = {0}, moments[3] = {0};
    for (size_t i = 0; i < list->count; i++) {
        add_outer(normal, list->places[i], list->places[i], 1);
        add_outer(moments, points[i], list->places[i], 1);
    }
    double3 x = solve(normal, moments[0]), y = solve(normal, moments[1]),
            z = solve(normal, moments[2]);
    return (image_plane){.centre = {x.x, y.x, z.x}, .right = {x.y, y.y, z.y}, .up = {x.z, y.z, z.z}};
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
    for (size_t i = 0; i < list->count; i++) {
        double3 d = list->rays[i].direction, offset = double3_subtract(list->rays[i].origin, mean);
        add_outer(rows, d, d, -1);
        b = double3_add(b, double3_subtract(offset, double3_scale(d, double3_dot(d, offset))));
    }
    return double3_add(mean, solve(rows, b));
}

/* Gives where each ray meets the plane across `forward`: that at distance one from the eye, or for
 * parallel rays that through `eye`. */
static void project(const ray_list *list, const fitted_camera *fit, double3 *points)
{
    const double min_cosine = 0.1; /* A fisheye's outer rays would outweigh all others. */
    for (size_t i = 0; i < list->count; i++) {
        double3 d = list->rays[i].direction;
        double3 offset = double3_subtract(list->rays[i].origin, fit->eye);
        points[i] = fit->is_orthographic
                        ? double3_subtract(offset, double3_scale(d, double3_dot(d, offset)))
                        : double3_scale(d, 1 / fmax(double3_dot(d, fit->forward), min_cosine));
    }
}

static double misfit_of(const ray_list *list, const double3 *points, image_plane plane,
                        const fitted_camera *fit)
{
    double3 right = double3_scale(double3_cross(fit->forward, fit->up), fit->is_mirrored ? -1 : 1);
    double sum = 0;
    for (size_t i = 0; i < list->count; i++) {
        double3 expected = double3_add(double3_scale(right, list->places[i].y),
                                       double3_scale(fit->up, list->places[i].z));
        double3 found = double3_scale(double3_subtract(points[i], plane.centre), 1 / fit->half_height);
        double3 error = double3_subtract(found, expected);
        sum += double3_dot(error, error);
    }
    return sqrt(sum / (double)list->count);
}

static bool fit_rays(const ray_list *list, fitted_camera *fit)
{
    const double max_parallel_spread = 1e-3, max_misfit = 1;
    enum { ROUNDS = 6 };
    double3 points[MAX_FITTED_RAYS], sum = {0};
    for (size_t i = 0; i < list->count; i++)
        sum = double3_add(sum, list->rays[i].direction);
    double spread = sqrt(2 * fmax(1 - double3_length(sum) / (double)list->count, 0));
    *fit = (fitted_camera){.forward = double3_unit(sum), .is_orthographic = spread < max_parallel_spread};
    fit->eye = fit->is_orthographic ? mean_origin(list) : meeting_point(list);

    /* The plane depends on the axis, and the axis is the ray through the plane's centre. */
    image_plane plane = {0};
    for (int round = 0; round < ROUNDS; round++) {
        project(list, fit, points);
        plane = fit_plane(list, points);
        if (!fit->is_orthographic) fit->forward = double3_unit(plane.centre);
    }
    if (fit->is_orthographic) fit->eye = double3_add(fit->eye, plane.centre);
    fit->half_height = double3_length(plane.up);
    if (!(fit->half_height > 1e-6) || !isfinite(fit->half_height + double3_length(fit->eye)))
        return false;
    fit->up = double3_across(fit->forward, plane.up);
    fit->is_mirrored = double3_dot(double3_cross(fit->forward, fit->up), plane.right) < 0;
    fit->misfit = misfit_of(list, points, plane, fit);
    return fit->misfit < max_misfit;
}

bool fit_camera(const call_record *record, uint32_t moment, const march *m, fitted_camera *fit)
{
    enum { MIN_RAYS = 4 };
    ray_list list = {.count = 0};
    for (uint32_t i = 0; i < MIN(call_record_pixels(record), MAX_FITTED_RAYS); i++) {
        pixel_calls pixel = call_record_at(record, moment, i, m->site);
        if (march_ray(m, pixel, &list.rays[list.count]))
            list.places[list.count++] = (double3){1, pixel.x, pixel.y};
    }
    return list.count >= MIN_RAYS && fit_rays(&list, fit);
}
