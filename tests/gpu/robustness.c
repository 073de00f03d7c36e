/* Awkward cameras, broken estimators, and stopping halfway. */
#include "gpu.h"

#include <locale.h>

/* Renders, and checks that no sample was NaN or infinite. The shader turns such a sample black, so
 * only the count can show that one arose. */
static const floret_result *check_finite(const floret_scene *scene, const char *settings)
{
    const floret_result *r = render(scene, settings_of("size=24x16 %s", settings),
                                    LAYER(LINEAR) | LAYER(NORMAL) | LAYER(ALPHA));
    CHECK(r->non_finite_samples == 0, "%s, %s: %s", floret_scene_name(scene), settings, warnings);
    for (size_t i = 0; i < 3 * pixel_count(r); i++) {
        float light = floats_of(r, FLORET_LAYER_LINEAR)[i];
        CHECK(isfinite(light) && light >= 0 && isfinite(floats_of(r, FLORET_LAYER_NORMAL)[i]),
              "%s, %s", floret_scene_name(scene), settings);
    }
    return r;
}

/* On lavapipe, most scenes in the folders take five or ten seconds each to compile. So an ordinary
 * run renders a few of different kinds. */
static bool is_rendered(const char *name)
{
    static const char *const sample[] = {"apollonian", "mandelbox",       "mandelbulb",
                                         "primitives", "gallery/lantern", "steps/kleinian"};
    for (size_t i = 0; i < LENGTH(sample); i++)
        if (strcmp(name, sample[i]) == 0) return true;
    return is_thorough();
}

TEST(builtin_scenes_show_something_and_stay_finite_from_anywhere)
{
    static const char *const cameras[] = {
        "camera.eye=0,0,0 camera.target=1,0,0", "camera.eye=1e-3,0,0.1 camera.target=0,1,0",
        "camera.eye=1e9,0,0 trace.far=1e12 camera.fov=1e-6", "camera.fov=179"};
    for (size_t i = 0; floret_builtin_scene(i); i++) {
        const char *name = floret_builtin_scene(i);
        if (!is_rendered(name)) {
            OK(floret_scene_check(scene_of(name, "samples=8"), &err));
            continue;
        }
        /* The noise filter and the bloom would only add to the time that shaders take to compile.
         */
        const floret_result *r =
            check_finite(scene_of(name, "samples=8 film.denoise=off film.bloom=0"), "size=64x36");
        if (strstr(warnings, "this device has no doubles")) continue;
        CHECK(!warnings[0], "%s: %s", name, warnings);
        double hits = 0;
        for (size_t k = 0; k < pixel_count(r); k++)
            hits += floats_of(r, FLORET_LAYER_ALPHA)[k];
        CHECK(hits > 0.08 * (double)pixel_count(r), "%s is hardly in view", name);
        for (size_t c = 0; c < LENGTH(cameras) && !strchr(name, '/'); c++)
            check_finite(scene_of(name, "%s", cameras[c]), "path=auto");
    }
}

TEST(an_estimator_that_returns_nonsense_still_ends)
{
    floret_scene *scene = scene_of_glsl(
        "uniform int bits = 0; float de(vec3 p) { return intBitsToFloat(bits); }", "");
    static const float returned[] = {0, -1, 1e-30F, 1e-3F, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < LENGTH(returned); i++) {
        set_float_bits(scene, "params.bits", returned[i]);
        check_finite(scene, "path=single");
        check_finite(scene, "path=lds");
        check_finite(scene, "shortcuts=shared-shadows,shadow-strides,relaxation");
    }
}

TEST(rays_that_run_out_of_steps_are_hits_and_are_marked_and_bring_a_warning)
{
    floret_scene *scene = scene_of("bench/box", "trace.max_steps=12");
    const floret_result *r = render(scene, settings_of("size=64x36 path=single"),
                                    LAYER(OUT_OF_STEPS) | LAYER(STEPS) | LAYER(DEPTH));
    CHECK_CONTAINS(warnings, "trace.max_steps");
    double marked = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        if (floats_of(r, FLORET_LAYER_OUT_OF_STEPS)[i] == 0) continue;
        assert_true(floats_of(r, FLORET_LAYER_STEPS)[3 * i + 1] == 12 &&
                    isfinite(floats_of(r, FLORET_LAYER_DEPTH)[i]));
        marked++;
    }
    assert_true(marked > 100);
    CHECK_NEAR(marked / (double)pixel_count(r), r->out_of_steps_fraction, 1e-12);
}

/* Lavapipe ends a shader's loops after a fixed number of iterations in all. Each path must either
 * draw the right ball or warn of that. */
TEST(lavapipes_loop_limit_never_spoils_a_picture_silently)
{
    /* The sum is one only if the loop runs to its end. */
    floret_scene *scene =
        scene_of_glsl("uniform int n = 16384; float de(vec3 p) { float r = 0.0;"
                      " for (int i = 0; i < n; i++) r += 1.0 / float(n); return length(p) - r; }",
                      "camera.eye=3,0,0");
    for (const char *const *path = floret_setting_choices("path"); *path; path++) {
        const floret_result *r =
            render(scene, settings_of("size=9x9 path=%s shortcuts=none", *path),
                   LAYER(NORMAL) | LAYER(DEPTH));
        /* The middle pixel shows the point 1,0,0. */
        bool is_right = floats_of(r, FLORET_LAYER_NORMAL)[3 * 40] > 0.95 &&
                        fabs(floats_of(r, FLORET_LAYER_DEPTH)[40] - 2.0) < 0.2;
        CHECK(is_right || strstr(warnings, "loop limit"), "%s", *path);
    }
}

TEST(a_formulas_names_and_macros_leave_the_tracer_alone)
{
    floret_scene *plain = scene_of_glsl("float de(vec3 p) { return length(p) - 1.0; }", "");
    floret_scene *clashing =
        scene_of_glsl("#version 330\n#define t oops\n#define ray (\n#define pixel 3\nfloat light = "
                      "1.0, real = 0.0;\n"
                      "float de(vec3 surface) { return length(surface) - light - real; }",
                      "");
    floret_settings s = settings_of("size=32x32");
    assert_true(same_layer(render(plain, s, LAYER(PICTURE)), render(clashing, s, LAYER(PICTURE)),
                           FLORET_LAYER_PICTURE));
}

TEST(a_compile_error_names_the_users_file_and_line)
{
    floret_scene *scene =
        scene_of_glsl("uniform float\nr = 1.0;\nfloat de(vec3 p) { return lenght(p); }", "");
    CHECK_REFUSED(floret_render(renderer, scene, NULL, NULL, &err),
                  "formula.glsl:3: error: 'lenght'");
}

TEST(a_german_locale_changes_no_pixel)
{
    floret_settings s = settings_of("size=32x32");
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    const floret_result *german =
        render(scene_of("mandelbox", "params.scale=2.25"), s, LAYER(PICTURE));
    setlocale(LC_ALL, "C");
    assert_true(same_layer(german,
                           render(scene_of("mandelbox", "params.scale=2.25"), s, LAYER(PICTURE)),
                           FLORET_LAYER_PICTURE));
}

static bool stop_halfway(void *user, double done)
{
    (void)user;
    return done < 0.5;
}

TEST(a_cancelled_render_leaves_the_renderer_as_good_as_new)
{
    floret_scene *scene = scene_of("sphere", "samples=4");
    floret_settings s = settings_of("size=64x64 tile=16");
    const floret_result *before = render(scene, s, LAYER(PICTURE));
    assert_null(floret_render(renderer, scene, &s, &FLORET_JOB(.on_progress = stop_halfway), &err));
    assert_int_equal(err.status, FLORET_CANCELLED);
    assert_true(same_layer(before, render(scene, s, LAYER(PICTURE)), FLORET_LAYER_PICTURE));
}

/* An older caller's settings end before the path, so the precision that lies beyond their size must
 * be ignored. */
TEST(two_renderers_in_one_process_give_the_same_picture_and_an_older_callers_structs_work)
{
    floret_renderer *second = floret_renderer_create(NULL, &err);
    const floret_scene *scene = plain_scene("sphere");
    floret_settings older = settings_of("size=20x10 precision=double");
    older.size = offsetof(floret_settings, path);
    floret_result *theirs = second ? floret_render(second, scene, &older, NULL, &err) : NULL;
    OK(theirs);
    floret_renderer_destroy(&second);
    assert_int_equal(theirs->settings->precision, FLORET_PRECISION_SINGLE);
    assert_true(same_layer(theirs, render(scene, settings_of("size=20x10"), LAYER(PICTURE)),
                           FLORET_LAYER_PICTURE));
    floret_result_destroy(&theirs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builtin_scenes_show_something_and_stay_finite_from_anywhere),
        cmocka_unit_test(an_estimator_that_returns_nonsense_still_ends),
        cmocka_unit_test(rays_that_run_out_of_steps_are_hits_and_are_marked_and_bring_a_warning),
        cmocka_unit_test(lavapipes_loop_limit_never_spoils_a_picture_silently),
        cmocka_unit_test(a_formulas_names_and_macros_leave_the_tracer_alone),
        cmocka_unit_test(a_compile_error_names_the_users_file_and_line),
        cmocka_unit_test(a_german_locale_changes_no_pixel),
        cmocka_unit_test(a_cancelled_render_leaves_the_renderer_as_good_as_new),
        cmocka_unit_test(
            two_renderers_in_one_process_give_the_same_picture_and_an_older_callers_structs_work),
    };
    return RUN_GPU_TESTS(tests);
}
