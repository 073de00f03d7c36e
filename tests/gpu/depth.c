/* Deep views, against a sphere tracer and three estimators that are written again here in long
 * doubles. */
#include "gpu.h"

typedef long double real;
typedef real (*estimator)(const real p[3]);

enum { BOX_ITERATIONS = 36, SPONGE_LEVELS = 24, BULB_ITERATIONS = 40 };

static real length_of(const real v[3])
{
    return sqrtl(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static real mandelbox(const real p[3])
{
    real z[3] = {p[0], p[1], p[2]}, derivative = 1;
    for (int i = 0; i < BOX_ITERATIONS; i++) {
        for (int k = 0; k < 3; k++)
            z[k] = fabsl(z[k]) > 1 ? copysignl(2, z[k]) - z[k] : z[k];
        real factor = 2 / fminl(fmaxl(z[0] * z[0] + z[1] * z[1] + z[2] * z[2], 0.25L), 1);
        for (int k = 0; k < 3; k++)
            z[k] = z[k] * factor + p[k];
        derivative = derivative * factor + 1;
    }
    return length_of(z) / derivative;
}

static void order(real *larger, real *smaller)
{
    real low = fminl(*larger, *smaller);
    *larger = fmaxl(*larger, *smaller);
    *smaller = low;
}

static real sponge(const real p[3])
{
    real z[3] = {p[0], p[1], p[2]};
    for (int i = 0; i < SPONGE_LEVELS; i++) {
        for (int k = 0; k < 3; k++)
            z[k] = 3 * fabsl(z[k]);
        order(z, z + 2);
        order(z + 1, z + 2);
        for (int k = 0; k < 3; k++)
            z[k] -= k < 2 || z[k] > 1 ? 2 : 0;
    }
    for (int k = 0; k < 3; k++)
        z[k] = fmaxl(fabsl(z[k]) - 1, 0);
    return length_of(z) / powl(3, SPONGE_LEVELS);
}

static real bulb(const real p[3])
{
    real z[3] = {p[0], p[1], p[2]}, derivative = 1, r = length_of(z);
    for (int i = 0; i < BULB_ITERATIONS && r <= 4; i++) {
        real theta = 8 * atan2l(hypotl(z[0], z[1]), z[2]), phi = 8 * atan2l(z[1], z[0]),
             seventh = r * r * r * r * r * r * r;
        derivative = 8 * seventh * derivative + 1;
        z[0] = seventh * r * sinl(theta) * cosl(phi) + p[0];
        z[1] = seventh * r * sinl(theta) * sinl(phi) + p[1];
        z[2] = seventh * r * cosl(theta) + p[2];
        r = length_of(z);
    }
    return logl(r) * r / derivative / 2;
}

/* Returns the distance along a ray at which the estimate falls to slope * t + nearest, or infinity.
 * Like the renderer, it interpolates between its last two steps. */
static real march(estimator field, const double eye[3], const double direction[3], real slope,
                  real nearest)
{
    real t = 0, last_t = 0, last_gap = 0;
    for (int steps = 0; steps < 5000 && t < 100; steps++) {
        real d = field((real[]){eye[0] + direction[0] * t, eye[1] + direction[1] * t,
                                eye[2] + direction[2] * t}),
             gap = d - slope * t - nearest;
        if (gap <= 0) return last_t + (t - last_t) * last_gap / (last_gap - gap);
        last_t = t;
        last_gap = gap;
        t += d;
    }
    return INFINITY;
}

/* Moves `eye` towards the origin until the estimate there is `clearance`, and returns a scene with
 * that view. */
static floret_scene *dive(const char *formula, int iterations, estimator field, double eye[3],
                          double clearance)
{
    double size = sqrt(dot(eye, eye)),
           direction[3] = {-eye[0] / size, -eye[1] / size, -eye[2] / size}, target[3];
    real t = march(field, eye, direction, 0, clearance);
    for (int i = 0; i < 3; i++) {
        eye[i] = (double)(eye[i] + direction[i] * t);
        target[i] = eye[i] + direction[i] * 4 * clearance;
    }
    floret_scene *scene =
        scene_of(formula, "params.iterations=%d camera.fov=40 light.shadows=false", iterations);
    OK(floret_scene_set_numbers(scene, "camera.eye", eye, 3, &err));
    OK(floret_scene_set_numbers(scene, "camera.target", target, 3, &err));
    return scene;
}

/* Checks that at most 1% of the depths are over four pixel widths from those of `field`, and that
 * most of the view is deep. Unless the run is thorough, this tries every third path from `turn`, so
 * that three calls cover all six. */
static void check_against(estimator field, const floret_scene *scene, size_t turn)
{
    enum { WIDTH = 128, HEIGHT = 96 };
    static const char *const paths[] = {"single",   "auto",     "lds",
                                        "two-pass", "fragment", "fragment-two-pass"};
    static double expected[WIDTH * HEIGHT];
    size_t first = turn % stride(3);
    for (size_t p = first; p < LENGTH(paths); p += stride(3)) {
        const floret_result *r =
            render(scene, settings_of("size=%dx%d path=%s", WIDTH, HEIGHT, paths[p]), LAYER(DEPTH));
        assert_int_equal(r->settings->precision, FLORET_PRECISION_DOUBLE);
        assert_null(strstr(warnings, "precision"));
        double slope = half_pixel(scene, r), wrong = 0, deep = 0, eye[3], direction[3];
        for (size_t i = 0; i < pixel_count(r); i++) {
            pixel_ray(scene, r, i, eye, direction);
            if (p == first) expected[i] = (double)march(field, eye, direction, slope, 0);
            double found = floats_of(r, FLORET_LAYER_DEPTH)[i];
            wrong += found != expected[i] && !(fabs(found - expected[i]) <= 8 * slope * found);
            deep += found > 0 && found < 1e-8;
        }
        print_message("%s on %s: %.3f%% off\n", floret_scene_name(scene), paths[p],
                      100 * wrong / (WIDTH * HEIGHT));
        CHECK(wrong <= 0.01 * WIDTH * HEIGHT && deep > 0.5 * WIDTH * HEIGHT,
              "%g pixels are wrong, and %g are deep", wrong, deep);
    }
}

TEST(at_1e_minus_10_every_path_agrees_with_long_doubles)
{
    check_against(mandelbox,
                  dive("mandelbox", BOX_ITERATIONS, mandelbox, (double[]){9, -8.1, 6.9}, 1e-10), 0);
    check_against(sponge, dive("menger", SPONGE_LEVELS, sponge, (double[]){2.5, -3.9, 2}, 1e-10),
                  2);
    check_against(bulb,
                  dive("mandelbulb", BULB_ITERATIONS, bulb, (double[]){1.3, -1.5, 0.85}, 1e-10), 1);
}

TEST(every_formula_and_step_gives_the_same_shallow_picture_in_doubles)
{
    write_json("all.json", "{'formula': ['box-fold', 'sphere-fold', 'plane-fold', 'polar-fold', "
                           "'rotate', 'icosahedral-fold', 'amazing-surf', 'inversion', 'tile', "
                           "'quaternion-power', 'add-point'], 'params': {'iterations': 1}}");
    static const char *const names[] = {"sierpinski", "kifs", "quaternion-julia", "all.json"};
    for (size_t i = 0; i < LENGTH(names); i += stride(3)) {
        const floret_scene *scene = plain_scene(names[i]);
        check_depths_agree(
            scene, render(scene, settings_of("size=96x64 path=single"), LAYER(DEPTH)),
            render(scene, settings_of("size=96x64 path=single precision=double"), LAYER(DEPTH)));
    }
}

TEST(where_precision_runs_out_a_warning_says_why)
{
    const char *close = "camera.eye=1.00001,0,0";
    floret_settings size = settings_of("size=1920x1080 region=0,0,8,8");
    assert_int_equal(render(plain_scene("sphere"), size, 0)->settings->precision,
                     FLORET_PRECISION_SINGLE);
    render(scene_of("sphere", "%s", close), size, 0);
    assert_string_equal(warnings, "");
    render(scene_of_glsl("float de(vec3 p) { return length(p) - 1.0; }", close), size, 0);
    CHECK_CONTAINS(warnings, "precision");
    CHECK_CONTAINS(warnings, "real3");
    render(scene_of("sphere", "camera.eye=1.00000000000001,0,0"), size, 0);
    CHECK_CONTAINS(warnings, "precision");
    CHECK_CONTAINS(warnings, "end of doubles");
    floret_scene *fractional =
        dive("mandelbulb", BULB_ITERATIONS, bulb, (double[]){1.3, -1.5, 0.85}, 1e-6);
    OK(floret_scene_set(fractional, "params.power", "8.000001", &err));
    /* The first test has compiled this shader, and on this path the power is not part of it. */
    render(fractional, settings_of("size=1920x1080 region=0,0,8,8 path=fragment"), 0);
    CHECK_CONTAINS(warnings, "precision");
    CHECK_CONTAINS(warnings, "fractional");
    size.precision = FLORET_PRECISION_SINGLE;
    render(scene_of("sphere", "%s", close), size, 0);
    CHECK_CONTAINS(warnings, "--precision auto");
}

/* The estimator returns its number of iterations. The target is almost three powers of ten nearer
 * than one unit, and each adds two iterations. */
TEST(iterations_follow_the_zoom)
{
    const floret_scene *scene =
        scene_of_glsl("uniform int iterations = 5; float de(vec3 p) { return float(iterations); }",
                      "trace.zoom_iterations=2 camera.eye=0.0011,0,0");
    assert_true(estimate_at_eye(scene) == 5 + 2 * 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_1e_minus_10_every_path_agrees_with_long_doubles),
        cmocka_unit_test(every_formula_and_step_gives_the_same_shallow_picture_in_doubles),
        cmocka_unit_test(where_precision_runs_out_a_warning_says_why),
        cmocka_unit_test(iterations_follow_the_zoom),
    };
    return RUN_GPU_TESTS(tests);
}
