/* Seed points start on spheres of many sizes round the origin, and follow the field's gradient to
 * the surface. The result is the ball that holds those which arrive. */
#include "field/enclosing.h"

#include "field/probe.h"

#include <stdlib.h>

enum {
    SPHERES = 12,
    SEEDS_PER_SPHERE = 64,
    SEEDS = SPHERES * SEEDS_PER_SPHERE,
    TAPS = 4,
    ROUNDS = 48
};

typedef struct seed {
    double3 at;
    double estimate;
    double tap_distance; /* how far from it the gradient is sampled */
    bool is_flat;        /* The estimate is the same all round it. */
} seed;

typedef struct search {
    pass_runner *runner;
    const floret_scene *scene;
    bool is_strict;
    seed seeds[SEEDS];
    float points[SEEDS * TAPS][3];
    float estimates[SEEDS * TAPS];
} search;

static double starting_radius(size_t index)
{
    size_t sphere = index / SEEDS_PER_SPHERE;
    return 1e-3 * pow(4, (double)sphere);
}

double3 fibonacci_direction(size_t index, size_t count)
{
    double z = 1 - (2 * (double)(index % count) + 1) / (double)count;
    double angle = (double)index * PI * (3 - sqrt(5)), ring = sqrt(1 - z * z);
    return (double3){ring * cos(angle), ring * sin(angle), z};
}

/* Moves each seed one step towards the surface. The gradient comes from the corners of a
 * tetrahedron. */
static bool descend_gradient(search *s, floret_error *err)
{
    static const double3 corners[TAPS] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (size_t i = 0; i < SEEDS; i++) {
        double size = double3_length(s->seeds[i].at);
        double tap_distance =
            fmin(fmax(0.1 * fabs(s->seeds[i].estimate), 1e-5 * size), 0.02 * size);
        s->seeds[i].tap_distance = tap_distance;
        for (size_t k = 0; k < TAPS; k++)
            double3_store_floats(
                s->points[i * TAPS + k],
                double3_add(s->seeds[i].at, double3_scale(corners[k], tap_distance)));
    }
    if (!field_evaluate(s->runner, s->scene, (const float(*)[3])s->points, SEEDS * TAPS,
                        s->estimates, err))
        return false;
    for (size_t i = 0; i < SEEDS; i++) {
        seed *e = &s->seeds[i];
        double3 gradient = {0, 0, 0};
        e->estimate = 0;
        for (size_t k = 0; k < TAPS; k++) {
            gradient = double3_add(gradient, double3_scale(corners[k], s->estimates[i * TAPS + k]));
            e->estimate += s->estimates[i * TAPS + k] / TAPS;
        }
        e->is_flat = double3_length(gradient) == 0;
        /* A true distance has a gradient of length one, so a steeper estimate overshoots. */
        e->estimate /= fmax(double3_length(gradient) / (TAPS * e->tap_distance), 1);
        /* Far out, a fractal's estimate may be much too large, or overflow. */
        double max_step =
            0.6 * fmax(double3_length(e->at), e->estimate > 1e3 ? 0 : fmin(e->estimate, 1));
        if (!isfinite(e->estimate))
            e->at = double3_scale(e->at, 0.5);
        else if (double3_length(gradient) > 0)
            e->at = double3_subtract(e->at,
                                     double3_scale(double3_unit(gradient),
                                                   fmax(fmin(e->estimate, max_step), -max_step)));
    }
    return true;
}

/* The tolerance grows with the distance from the origin. So far out, a seed in a constant field
 * passes too, unless the search is strict. */
static bool is_on_surface(const search *s, const seed *e)
{
    if (s->is_strict && e->is_flat && e->estimate != 0) return false;
    return fabs(e->estimate) < 3e-3 * double3_length(e->at);
}

static enclosing_ball enclose(const search *s)
{
    double3 low = {INFINITY, INFINITY, INFINITY}, high = double3_scale(low, -1), far_point = {0};
    for (const seed *e = s->seeds; e < s->seeds + SEEDS; e++) {
        if (!is_on_surface(s, e)) continue;
        low = double3_min(low, e->at);
        high = double3_max(high, e->at);
        if (double3_length(e->at) > double3_length(far_point)) far_point = e->at;
    }
    enclosing_ball ball = {.centre = double3_scale(double3_add(low, high), 0.5)};
    for (const seed *e = s->seeds; e < s->seeds + SEEDS; e++)
        if (is_on_surface(s, e))
            ball.radius = fmax(ball.radius, double3_length(double3_subtract(e->at, ball.centre)));
    if (ball.radius > 0 && ball.radius < 0.6 * starting_radius(SEEDS - 1)) return ball;
    return (enclosing_ball){.is_endless = ball.radius > 0, .far_point = far_point};
}

floret_scene *copy_with_eye_at_origin(const floret_scene *scene, floret_error *err)
{
    floret_scene *copy = floret_scene_check(scene, err) ? floret_scene_copy(scene, err) : NULL;
    if (!copy) return NULL;
    double3 sight = double3_subtract(scene_vector(scene, KEY_CAMERA_TARGET),
                                     scene_vector(scene, KEY_CAMERA_EYE));
    scene_put_vector(copy, KEY_CAMERA_EYE, (double3){0, 0, 0});
    scene_put_vector(copy, KEY_CAMERA_TARGET, sight);
    copy->values[KEY_TURNTABLE].numbers[0] = 0;
    return copy;
}

bool field_enclose(pass_runner *runner, const floret_scene *scene, bool is_strict,
                   enclosing_ball *ball, floret_error *err)
{
    search *s = allocate(1, sizeof *s, err);
    if (!s) return false;
    s->runner = runner;
    s->scene = scene;
    s->is_strict = is_strict;
    for (size_t i = 0; i < SEEDS; i++)
        s->seeds[i] = (seed){
            .at = double3_scale(fibonacci_direction(i, SEEDS_PER_SPHERE), starting_radius(i)),
            .estimate = INFINITY};
    bool ok = true;
    for (int round = 0; ok && round < ROUNDS; round++)
        ok = descend_gradient(s, err);
    if (ok) *ball = enclose(s);
    free(s);
    return ok;
}
