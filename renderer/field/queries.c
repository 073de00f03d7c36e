#include "field/queries.h"

#include "passes/packing.h"
#include "passes/uniforms.h"
#include "scene/camera.h"

#include <float.h>
#include <stdlib.h>

enum { QUERIES_AT_ONCE = 1 << 16 };

struct fl_ray_query ray_query(double3 origin, double3 direction, double end)
{
    struct fl_ray_query query = {.origin = pack_point(origin), .end = (float)end};
    double3_store_floats(query.direction, direction);
    return query;
}

double3 answered_point(const struct fl_ray_query *query)
{
    double origin[3];
    memcpy(origin, query->origin.exact_xy, 2 * sizeof *origin);
    memcpy(origin + 2, query->origin.exact_z, sizeof *origin);
    return double3_add(double3_from(origin),
                       double3_scale(double3_from_floats(query->direction), query->t));
}

static bool run_batch(pass_runner *runner, const field_view *view, struct fl_ray_query *queries,
                      uint32_t count, floret_error *err)
{
    resource buffer = {
        .name = "queries", .kind = GPU_BUFFER_STORAGE, .bytes = count * sizeof *queries};
    pass_list list;
    begin_field_passes(&list, runner->info, view);
    list.switches.values[SWITCH_HAS_FIXED_THRESHOLD] = true;
    add_field_pass(&list, "query", "passes/query.comp",
                   (pass_binding){"QUERIES", GPU_UPDATES, buffer});
    field_job job = {.count = count,
                     .rows = 1,
                     .first_workgroups = 4,
                     .buffer = buffer,
                     .sends_data = true,
                     .data = queries};
    return run_field_pass(runner, view, &list, &job, err);
}

bool run_queries(pass_runner *runner, const query_setup *setup, struct fl_ray_query *queries,
                 size_t count, floret_error *err)
{
    struct fl_uniforms uniforms;
    uniforms_at_nominal_size(setup->scene, &uniforms);
    if (setup->tolerance > 0) uniforms.marching.fixed_threshold = (float)setup->tolerance;
    double step_divisor = fmax(setup->step_divisor, 1);
    uniforms.marching.step_scale /= (float)step_divisor;
    uniforms.marching.max_steps = (int32_t)(uniforms.marching.max_steps * step_divisor);
    field_view view = {
        .scene = setup->scene, .uniforms = &uniforms, .in_doubles = setup->in_doubles};
    for (size_t first = 0; first < count; first += QUERIES_AT_ONCE)
        if (!run_batch(runner, &view, queries + first,
                       (uint32_t)MIN(count - first, QUERIES_AT_ONCE), err))
            return false;
    return gpu_check_validation(runner->gpu, err);
}

/* Checks the caller's `desc`, and fills in its defaults. */
static bool read_desc(const pass_runner *runner, const floret_scene *scene,
                      const floret_query_desc *desc, query_setup *setup, double *max_distance,
                      floret_error *err)
{
    const double min_tolerance = 1e-30; /* The shaders take lengths as floats. */
    floret_query_desc d;
    copy_sized(&d, sizeof d, desc);
    if (!floret_scene_check(scene, err)) return false;
    if (d.tolerance == 0) d.tolerance = 1e-4 * camera_of(scene).target_distance;
    if (d.max_distance == 0) d.max_distance = scene_number(scene, KEY_TRACE_FAR);
    if (!(d.tolerance >= min_tolerance && d.tolerance <= FLT_MAX))
        return REFUSE(err, "tolerance: expected a positive length, or zero for the default");
    if (!(d.max_distance > 0))
        return REFUSE(err, "max_distance: expected a positive length, or zero for the default");
    *setup = (query_setup){.scene = scene,
                           .tolerance = d.tolerance,
                           .in_doubles = can_use_doubles(runner->info, scene)};
    *max_distance = fmin(d.max_distance, HUGE_VALUE);
    return true;
}

static bool is_finite(const double v[3])
{
    return isfinite(v[0]) && isfinite(v[1]) && isfinite(v[2]);
}

bool field_query_points(pass_runner *runner, const floret_scene *scene,
                        const floret_query_desc *desc, const double (*points)[3], size_t count,
                        floret_sample *samples, floret_error *err)
{
    query_setup setup;
    double unused;
    if (!read_desc(runner, scene, desc, &setup, &unused, err)) return false;
    for (size_t i = 0; i < count; i++)
        if (!is_finite(points[i])) return REFUSE(err, "point %zu is not finite", i);
    struct fl_ray_query *queries = allocate(count, sizeof *queries, err);
    if (!queries) return false;
    for (size_t i = 0; i < count; i++)
        queries[i] = point_query(double3_from(points[i]));
    bool ok = run_queries(runner, &setup, queries, count, err);
    for (size_t i = 0; ok && i < count; i++) {
        samples[i] =
            (floret_sample){.distance = queries[i].estimate, .object = queries[i].object + 1};
        double3_store(samples[i].gradient, double3_from_floats(queries[i].gradient));
    }
    free(queries);
    return ok;
}

static floret_hit hit_of(const struct fl_ray_query *query)
{
    if (!query->is_hit) return (floret_hit){.distance = INFINITY};
    floret_hit hit = {
        .distance = query->t, .object = query->object + 1, .out_of_steps = query->out_of_steps};
    double3_store(hit.point, answered_point(query));
    double3 gradient = double3_from_floats(query->gradient);
    if (isnormal(double3_length(gradient))) double3_store(hit.normal, double3_unit(gradient));
    return hit;
}

bool field_cast_rays(pass_runner *runner, const floret_scene *scene, const floret_query_desc *desc,
                     const floret_ray *rays, size_t count, floret_hit *hits, floret_error *err)
{
    query_setup setup;
    double max_distance;
    if (!read_desc(runner, scene, desc, &setup, &max_distance, err)) return false;
    for (size_t i = 0; i < count; i++)
        if (!is_finite(rays[i].origin) ||
            !isnormal(double3_length(double3_from(rays[i].direction))))
            return REFUSE(err, "ray %zu is not finite, or has no direction", i);
    struct fl_ray_query *queries = allocate(count, sizeof *queries, err);
    if (!queries) return false;
    for (size_t i = 0; i < count; i++)
        queries[i] = ray_query(double3_from(rays[i].origin),
                               double3_unit(double3_from(rays[i].direction)), max_distance);
    bool ok = run_queries(runner, &setup, queries, count, err);
    for (size_t i = 0; ok && i < count; i++)
        hits[i] = hit_of(&queries[i]);
    free(queries);
    return ok;
}
