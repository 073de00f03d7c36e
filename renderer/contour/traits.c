/* Rays from all over the bounds find points of the surface, and the field is probed behind each.
 * Many estimators are never negative, and others only in detail far finer than a cell. Their zero
 * level would give nothing, or dust. */
#include "contour/traits.h"

#include "field/enclosing.h"
#include "field/statistics.h"

#include <stdlib.h>

enum { RAYS = 4096, DIRECTIONS = 127, PROBES_PER_HIT = 9 };

/* Returns a point of Roberts's R3 sequence, which fills the box evenly however many are taken. */
static double3 point_in(aabb box, size_t index)
{
    const double root = 1.2207440846057596; /* of x^4 = x + 1 */
    double3 size = aabb_size(box);
    double n = (double)index;
    return double3_add(box.min, (double3){size.x * fmod(0.5 + n / root, 1),
                                          size.y * fmod(0.5 + n / pow(root, 2), 1),
                                          size.z * fmod(0.5 + n / pow(root, 3), 1)});
}

static double distance_to_side(aabb box, double3 start, double3 direction)
{
    return fmin(fabs(((direction.x > 0 ? box.max.x : box.min.x) - start.x) / direction.x),
                fmin(fabs(((direction.y > 0 ? box.max.y : box.min.y) - start.y) / direction.y),
                     fabs(((direction.z > 0 ? box.max.z : box.min.z) - start.z) / direction.z)));
}

static bool has_surface_normal(const struct fl_ray_query *ray)
{
    return ray_met_surface(ray) && isnormal(double3_length(double3_from_floats(ray->gradient)));
}

/* The first probe lies nearly a cell straight behind the surface. The others lie all round, and
 * also find the solid where the ray met a thin edge of it. Returns how many were made. */
static size_t make_probes(const struct fl_ray_query *ray, double cell, struct fl_ray_query *probes)
{
    const double depth = 0.9, radius = 2; /* in cells */
    if (!has_surface_normal(ray)) return 0;
    double3 gradient = double3_from_floats(ray->gradient), hit = answered_point(ray);
    double slope = double3_length(gradient);
    for (size_t i = 0; i < PROBES_PER_HIT; i++) {
        double3 offset = i == 0 ? double3_scale(gradient, -depth / slope)
                                : double3_scale(fibonacci_direction(i, PROBES_PER_HIT - 1), radius);
        probes[i] = point_query(double3_add(hit, double3_scale(offset, cell)));
    }
    return PROBES_PER_HIT;
}

static bool has_thick_inside(const struct fl_ray_query *probes, size_t count)
{
    /* These are shares of the hits. Any sharp edge is thin, so some thin places are allowed. A part
     * with no inside at all would vanish from the mesh, so even a small one counts. */
    const double max_thin = 0.1, max_without_inside = 0.01;
    double hits = 0, thin = 0, without_inside = 0;
    for (const struct fl_ray_query *p = probes; p < probes + count; p += PROBES_PER_HIT) {
        bool has_inside = false;
        for (size_t i = 0; i < PROBES_PER_HIT; i++)
            has_inside |= p[i].estimate < 0;
        hits++;
        thin += !(p[0].estimate < 0);
        without_inside += !has_inside;
    }
    return hits > 0 && thin <= max_thin * hits && without_inside <= max_without_inside * hits;
}

/* A true distance has a gradient of length one. A fractal's has spikes, so the steepest tenth of
 * the hits does not count, and neither does an excess that the margins of the passes cover. */
static double overshoot_of(const struct fl_ray_query *rays)
{
    const double harmless_slope = 1.25;
    double slopes[RAYS];
    size_t count = 0;
    for (const struct fl_ray_query *ray = rays; ray < rays + RAYS; ray++)
        if (has_surface_normal(ray))
            slopes[count++] = double3_length(double3_from_floats(ray->gradient));
    sort_numbers(slopes, count);
    double slope = count > 0 ? slopes[count * 9 / 10] : 1;
    return slope > harmless_slope ? fmin(slope, MAX_OVERSHOOT) : 1;
}

bool measure_traits(pass_runner *runner, const floret_scene *scene, aabb box, double cell,
                    field_traits *traits, floret_error *err)
{
    struct fl_ray_query *rays = allocate(RAYS * (1 + PROBES_PER_HIT), sizeof *rays, err);
    if (!rays) return false;
    for (size_t i = 0; i < RAYS; i++) {
        double3 start = point_in(box, i), direction = fibonacci_direction(i, DIRECTIONS);
        rays[i] = ray_query(start, direction, distance_to_side(box, start, direction));
    }
    query_setup setup = queries_within(runner->info, scene, box, cell * TAP_REACH);
    setup.step_divisor = 2; /* A ray that does step into the solid finds the surface behind it. */
    bool ok = run_queries(runner, &setup, rays, RAYS, err);

    struct fl_ray_query *probes = rays + RAYS;
    size_t count = 0;
    for (size_t i = 0; ok && i < RAYS; i++)
        count += make_probes(&rays[i], cell, probes + count);
    if (ok) ok = run_queries(runner, &setup, probes, count, err);
    if (ok)
        *traits = (field_traits){.has_inside = has_thick_inside(probes, count),
                                 .overshoot = overshoot_of(rays)};
    free(rays);
    return ok;
}
