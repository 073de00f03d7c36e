/* A box is tightened with parallel rays from each of its six sides. Their hit threshold is about as
 * wide as their spacing, so nothing slips between them, and the first hit says how far that side
 * may move in. */
#include "contour/bounds.h"

#include "field/enclosing.h"
#include "scene/camera.h"

#include <stdlib.h>

enum { SIDES = 6, COARSE_RAYS = 32, FINE_RAYS = 128, MAX_ROUNDS = 16 };

/* Stores the rays that enter the box through one side, and returns how many there are. */
static size_t add_side_rays(aabb box, int side, double spacing, struct fl_ray_query *rays)
{
    int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    double min[3], size[3], direction[3] = {0}, at[3];
    double3_store(min, box.min);
    double3_store(size, aabb_size(box));
    direction[axis] = side % 2 ? -1 : 1;
    at[axis] = min[axis] + (side % 2) * size[axis];
    int columns = (int)fmin(ceil(size[u] / spacing), FINE_RAYS);
    int rows = (int)fmin(ceil(size[v] / spacing), FINE_RAYS);
    size_t count = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            at[u] = min[u] + size[u] * (column + 0.5) / columns;
            at[v] = min[v] + size[v] * (row + 0.5) / rows;
            rays[count++] = ray_query(double3_from(at), double3_from(direction), size[axis]);
        }
    }
    return count;
}

/* What the rays of one round found. */
typedef struct ray_hits {
    aabb box; /* round the hits; the searched box if there are none */
    bool has_hits;
    bool starts_inside;   /* The solid reaches a side of the searched box. */
    double3 inside_point; /* a point at which it does */
} ray_hits;

typedef struct ray_grid {
    uint32_t across;     /* rays along the longest side */
    double overshoot;    /* the hit threshold is this many times wider */
    double step_divisor; /* see query_setup */
} ray_grid;

/* Nothing is known of the estimator yet, so these few rays take short steps. */
static const ray_grid coarse_rays = {
    .across = COARSE_RAYS, .overshoot = 1, .step_divisor = MAX_OVERSHOOT};

static bool cast_from_all_sides(const bounds_search *search, aabb box, ray_grid grid,
                                ray_hits *found, floret_error *err)
{
    /* No point is further than 0.71 spacings from a ray, and between two of its steps a ray may
     * pass at 0.87 of the threshold without a hit. */
    const double threshold_in_spacings = 0.71 / 0.87;
    double longest = aabb_longest_side(box), spacing = longest / grid.across;
    struct fl_ray_query *rays = allocate(SIDES * FINE_RAYS * FINE_RAYS, sizeof *rays, err);
    if (!rays) return false;
    size_t count = 0;
    for (int side = 0; side < SIDES; side++)
        count += add_side_rays(box, side, spacing, rays + count);
    double threshold = threshold_in_spacings * spacing + search->growth * longest;
    query_setup setup =
        queries_within(search->runner->info, search->scene, box, threshold * grid.overshoot);
    setup.step_divisor = grid.step_divisor;
    bool ok = run_queries(search->runner, &setup, rays, count, err);

    aabb hits = {.min = box.max, .max = box.min};
    *found = (ray_hits){.box = box};
    for (const struct fl_ray_query *ray = rays; ok && ray < rays + count; ray++) {
        if (!ray->is_hit) continue;
        hits.min = double3_min(hits.min, answered_point(ray));
        hits.max = double3_max(hits.max, answered_point(ray));
        found->has_hits = true;
        if (ray->t == 0 && ray->estimate < 0) {
            found->starts_inside = true;
            found->inside_point = answered_point(ray);
        }
    }
    free(rays);
    /* With an estimator that overshoots, only a single ray may hit a small object. Its hits then
     * span no volume, and the box stays. */
    double3 size = aabb_size(hits);
    if (size.x > 0 && size.y > 0 && size.z > 0)
        found->box = (aabb){double3_max(hits.min, box.min), double3_min(hits.max, box.max)};
    return ok;
}

bool shrink_bounds(const bounds_search *search, aabb *bounds, floret_error *err)
{
    const double min_progress = 0.8; /* A round that leaves more of the box is the last. */
    for (int round = 0; round < MAX_ROUNDS; round++) {
        ray_hits found;
        if (!cast_from_all_sides(search, *bounds, coarse_rays, &found, err)) return false;
        double before = aabb_longest_side(*bounds);
        *bounds = found.box;
        if (aabb_longest_side(*bounds) > min_progress * before) break;
    }
    return true;
}

bool tighten_bounds(const bounds_search *search, double overshoot, aabb *bounds, floret_error *err)
{
    /* The coarse rays assumed no overshoot, so their hit threshold was too small by this share of
     * the longest side. The box first grows by that much. */
    double shortfall = (1.0 / COARSE_RAYS + search->growth) * (1 - 1 / overshoot);
    aabb margin = aabb_around((double3){0, 0, 0}, shortfall * aabb_longest_side(*bounds));
    aabb box = {double3_add(bounds->min, margin.min), double3_add(bounds->max, margin.max)};
    ray_grid fine_rays = {.across = MIN(MAX(search->resolution, COARSE_RAYS), FINE_RAYS),
                          .overshoot = overshoot,
                          .step_divisor = overshoot};
    ray_hits found;
    if (!cast_from_all_sides(search, box, fine_rays, &found, err)) return false;
    *bounds = found.box;
    return true;
}

/* Refuses a scene whose solid reaches `far_point`. If the scene has objects, the message names the
 * one that is nearest to that point. */
static bool refuse_endless(const bounds_search *search, double3 far_point, floret_error *err)
{
    const item_list *objects = &search->scene->lists->of[FLORET_LIST_OBJECTS];
    char subject[FLORET_MAX_NAME_BYTES + 16] = "the scene";
    if (objects->count > 0) {
        struct fl_ray_query query = point_query(far_point);
        query_setup setup = {.scene = search->scene};
        if (!run_queries(search->runner, &setup, &query, 1, err)) return false;
        if ((size_t)query.object < objects->count)
            snprintf(subject, sizeof subject, "the object \"%s\"",
                     objects->items[query.object].name);
    }
    return REFUSE(err,
                  "%s has no end, as with a plane or a sea, or it reaches thousands of units out; "
                  "choose a part with --bounds X0,Y0,Z0,X1,Y1,Z1 or --bounds view",
                  subject);
}

bool find_whole_bounds(const bounds_search *search, aabb *bounds, floret_error *err)
{
    const double slack = 3; /* The ball may miss a spike, and the mesh may grow beyond it. */
    floret_scene *centred = copy_with_eye_at_origin(search->scene, err);
    enclosing_ball ball;
    bool ok = centred && field_enclose(search->runner, centred, true, &ball, err);
    floret_scene_destroy(&centred);
    if (!ok) return false;
    if (ball.is_endless) return refuse_endless(search, ball.far_point, err);

    ray_hits found = {0};
    if (ball.radius > 0 &&
        !cast_from_all_sides(search, aabb_around(ball.centre, slack * ball.radius), coarse_rays,
                             &found, err))
        return false;
    if (found.starts_inside) return refuse_endless(search, found.inside_point, err);
    if (!found.has_hits)
        return REFUSE(
            err, "the scene is empty: no surface was found; if it has one, say where with --bounds "
                 "X0,Y0,Z0,X1,Y1,Z1 or --bounds view");
    *bounds = found.box;
    return shrink_bounds(search, bounds, err);
}

bool find_view_bounds(const bounds_search *search, aabb *bounds, floret_error *err)
{
    enum { SIDE = 15, RAYS = SIDE * SIDE };
    const floret_scene *scene = search->scene;
    const floret_extent size = {SIDE, SIDE};
    struct fl_ray_query rays[RAYS];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double3 start, direction;
            camera_ray(scene, size, column + 0.5, row + 0.5, &start, &direction);
            rays[row * SIDE + column] =
                ray_query(start, direction, scene_number(scene, KEY_TRACE_FAR));
        }
    }
    camera view = camera_of(scene);
    double half_pixel = view.tan_half_fov * view.target_distance / FL_NOMINAL_HEIGHT;
    query_setup setup = queries_within(search->runner->info, scene,
                                       aabb_around(view.eye, view.target_distance), half_pixel);
    setup.tolerance = 0; /* A ray that does not widen may pass through dust that the camera sees. */
    if (!run_queries(search->runner, &setup, rays, RAYS, err)) return false;

    /* Of the rays that hit, this takes the one nearest to the picture's centre. */
    const struct fl_ray_query *middle = NULL;
    int min_squared_offset = INT32_MAX;
    for (int i = 0; i < RAYS; i++) {
        int x = i % SIDE - SIDE / 2, y = i / SIDE - SIDE / 2, squared_offset = x * x + y * y;
        if (!ray_met_surface(&rays[i]) || squared_offset >= min_squared_offset) continue;
        middle = &rays[i];
        min_squared_offset = squared_offset;
    }
    if (!middle)
        return REFUSE(err, "the camera sees no surface, or is inside the solid; move it, or give "
                           "--bounds X0,Y0,Z0,X1,Y1,Z1");
    bool is_parallel = scene_number(scene, KEY_PROJECTION) == FL_ORTHOGRAPHIC;
    double depth = is_parallel ? view.target_distance : middle->t;
    *bounds = aabb_around(answered_point(middle), depth * view.tan_half_fov);
    return true;
}
