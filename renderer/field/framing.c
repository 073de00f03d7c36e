/* Seeds on spheres of many sizes slide down the field's gradient to the surface, and the camera is
 * aimed at the ball that holds those which land. */
#include "field/framing.h"

#include "field/probe.h"
#include "scene/camera.h"

#include <stdlib.h>

enum { SHELLS = 12, SEEDS_PER_SHELL = 64, SEEDS = SHELLS * SEEDS_PER_SHELL, TAPS = 4, ROUNDS = 48 };

typedef struct seed {
    double3 at;
    double estimate;
    double reach; /* how far from it the gradient is sampled */
} seed;

typedef struct search {
    pass_runner *runner;
    floret_scene *scene; /* a copy whose eye is at the origin */
    seed seeds[SEEDS];
    float points[SEEDS * TAPS][3];
    float estimates[SEEDS * TAPS];
} search;

static double shell_radius(size_t index)
{
    size_t shell = index / SEEDS_PER_SHELL;
    return 1e-3 * pow(4, (double)shell);
}

/* Directions spread evenly over the sphere, by a Fibonacci lattice. */
static double3 direction_of(size_t index, size_t count)
{
    double z = 1 - (2 * (double)(index % count) + 1) / (double)count;
    double angle = (double)index * PI * (3 - sqrt(5)), ring = sqrt(1 - z * z);
    return (double3){ring * cos(angle), ring * sin(angle), z};
}

static void put_point(float point[3], double3 p)
{
    memcpy(point, (float[]){(float)p.x, (float)p.y, (float)p.z}, sizeof(float[3]));
}

static bool evaluate(search *s, size_t count, floret_error *err)
{
    return field_evaluate(s->runner, s->scene, (const float(*)[3])s->points, count, s->estimates,
                          err);
}

static bool slide(search *s, floret_error *err)
{
    static const double3 corners[TAPS] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    for (size_t i = 0; i < SEEDS; i++) {
        double size = double3_length(s->seeds[i].at);
        double reach = fmin(fmax(0.1 * fabs(s->seeds[i].estimate), 1e-5 * size), 0.02 * size);
        s->seeds[i].reach = reach;
        for (size_t k = 0; k < TAPS; k++)
            put_point(s->points[i * TAPS + k],
                      double3_add(s->seeds[i].at, double3_scale(corners[k], reach)));
    }
    if (!evaluate(s, SEEDS * TAPS, err)) return false;
    for (size_t i = 0; i < SEEDS; i++) {
        seed *e = &s->seeds[i];
        double3 gradient = {0, 0, 0};
        e->estimate = 0;
        for (size_t k = 0; k < TAPS; k++) {
            gradient = double3_add(gradient, double3_scale(corners[k], s->estimates[i * TAPS + k]));
            e->estimate += s->estimates[i * TAPS + k] / TAPS;
        }
        e->estimate /= fmax(double3_length(gradient) / (TAPS * e->reach), 1); /* undo overshoot */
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

typedef struct ball {
    double3 centre;
    double radius; /* zero if nothing was found, or if it has no end */
} ball;

static bool has_landed(const seed *e)
{
    return fabs(e->estimate) < 3e-3 * double3_length(e->at);
}

static ball enclose(const search *s)
{
    double3 low = {INFINITY, INFINITY, INFINITY}, high = double3_scale(low, -1);
    for (const seed *e = s->seeds; e < s->seeds + SEEDS; e++) {
        if (!has_landed(e)) continue;
        low = (double3){fmin(low.x, e->at.x), fmin(low.y, e->at.y), fmin(low.z, e->at.z)};
        high = (double3){fmax(high.x, e->at.x), fmax(high.y, e->at.y), fmax(high.z, e->at.z)};
    }
    ball b = {double3_scale(double3_add(low, high), 0.5), 0};
    for (const seed *e = s->seeds; e < s->seeds + SEEDS; e++)
        if (has_landed(e))
            b.radius = fmax(b.radius, double3_length(double3_subtract(e->at, b.centre)));
    return b.radius > 0 && b.radius < 0.6 * shell_radius(SEEDS - 1) ? b : (ball){{0, 0, 0}, 0};
}

/* In a field without end, the eye takes an open place that has a view of the origin. */
static bool find_open_place(search *s, double3 preferred, double3 *eye, floret_error *err)
{
    const double distance = 5;
    double3 places[SEEDS];
    for (size_t i = 0; i < SEEDS; i++) {
        double3 nudge = double3_scale(direction_of(i, SEEDS_PER_SHELL), 0.9 * (double)i / SEEDS);
        places[i] = double3_scale(double3_add(preferred, nudge), distance);
        put_point(s->points[i], places[i]);
    }
    if (!evaluate(s, SEEDS, err)) return false;
    size_t best = 0;
    for (size_t i = 1; i < SEEDS; i++)
        if (!(s->estimates[best] > 0.5) && !(s->estimates[i] <= 1.2 * s->estimates[best])) best = i;
    *eye = places[best];
    return true;
}

static bool aim(search *s, floret_scene *scene, floret_error *err)
{
    for (size_t i = 0; i < SEEDS; i++)
        s->seeds[i] =
            (seed){double3_scale(direction_of(i, SEEDS_PER_SHELL), shell_radius(i)), INFINITY, 0};
    for (int round = 0; round < ROUNDS; round++)
        if (!slide(s, err)) return false;
    double3 up = double3_unit(scene_vector(scene, KEY_CAMERA_UP));
    double3 level = double3_across(up, (double3){0.6, -0.8, -0.8}), eye;
    double3 back = double3_unit(double3_add(level, double3_scale(up, 0.45)));
    ball b = enclose(s);
    double distance = 1.1 * b.radius / sin(scene_number(scene, KEY_CAMERA_FOV) * PI / 360);
    eye = double3_add(b.centre, double3_scale(back, distance));
    if (b.radius == 0 && !find_open_place(s, back, &eye, err)) return false;
    scene_put_vector(scene, KEY_CAMERA_EYE, eye);
    scene_put_vector(scene, KEY_CAMERA_TARGET, b.centre);
    scene->values[KEY_TRACE_FAR].numbers[0] =
        fmax(scene_number(scene, KEY_TRACE_FAR), 3 * distance);
    scene->values[KEY_FIND_TARGET].numbers[0] = 0;
    scene->needs_framing = false;
    return true;
}

bool field_frame_scene(pass_runner *runner, floret_scene *scene, floret_error *err)
{
    search *s = floret_scene_check(scene, err) ? allocate(1, sizeof *s, err) : NULL;
    if (!s) return false;
    s->runner = runner;
    s->scene = floret_scene_copy(scene, err);
    if (s->scene) {
        double3 sight = double3_subtract(scene_vector(scene, KEY_CAMERA_TARGET),
                                         scene_vector(scene, KEY_CAMERA_EYE));
        scene_put_vector(s->scene, KEY_CAMERA_EYE, (double3){0, 0, 0});
        scene_put_vector(s->scene, KEY_CAMERA_TARGET, sight);
        s->scene->values[KEY_TURNTABLE].numbers[0] = 0;
    }
    bool ok = s->scene && aim(s, scene, err);
    floret_scene_destroy(&s->scene);
    free(s);
    return ok;
}
