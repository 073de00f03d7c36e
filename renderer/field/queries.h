/* Rays and points of the host's own choice, which are given in doubles. */
#ifndef FLORET_FIELD_QUERIES_H
#define FLORET_FIELD_QUERIES_H

#include "field/probe.h"

/* What a batch of queries has in common. */
typedef struct query_setup {
    const floret_scene *scene; /* It must have passed its check. */
    double tolerance; /* the hit threshold as a length, or zero for that of a camera's ray */
    bool in_doubles;
    /* If this is above one, the scene's step scale is divided by it, and its limit on steps
     * multiplied by it. */
    double step_divisor;
} query_setup;

/* Returns the query for a ray. `direction` has unit length, and `end` is the distance at which the
 * ray has missed. */
struct fl_ray_query ray_query(double3 origin, double3 direction, double end);

/* Returns the query for a point, which is a ray of no length. */
static inline struct fl_ray_query point_query(double3 point)
{
    return ray_query(point, (double3){.x = 1}, 0);
}

/* Returns the point at which the answer's estimate and gradient were taken: the hit, or else the
 * origin. */
double3 answered_point(const struct fl_ray_query *query);

/* Whether the ray came to a surface from outside, and did not start in the solid or run out of
 * steps. */
static inline bool ray_met_surface(const struct fl_ray_query *ray)
{
    return ray->is_hit && ray->t > 0 && !ray->out_of_steps;
}

/* Fills in the answers. This waits for the GPU, and needs it idle, as do the two below. */
bool run_queries(pass_runner *runner, const query_setup *setup, struct fl_ray_query *queries,
                 size_t count, floret_error *err);

/* These do the work of floret_query_points and floret_cast_rays, for a scene that has a field. */
bool field_query_points(pass_runner *runner, const floret_scene *scene,
                        const floret_query_desc *desc, const double (*points)[3], size_t count,
                        floret_sample *samples, floret_error *err);
bool field_cast_rays(pass_runner *runner, const floret_scene *scene, const floret_query_desc *desc,
                     const floret_ray *rays, size_t count, floret_hit *hits, floret_error *err);

#endif
