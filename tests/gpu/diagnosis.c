/* A blank or wrong picture comes with its true cause, and with no other. */
#include "gpu.h"

/* Renders the scene, and checks that there is exactly one warning, which contains `cause`. If that
 * is NULL, there must be no warning. */
static const floret_result *check_warning(const floret_scene *scene, const char *settings,
                                          const char *cause)
{
    const floret_result *r = render(scene, settings_of("size=32x18 %s", settings), LAYER(LINEAR));
    const char *line_end = strchr(warnings, '\n');
    CHECK(cause ? strstr(warnings, cause) && !line_end[1] : !line_end, "%s: expected %s, found: %s",
          floret_scene_name(scene), cause ? cause : "no warning", warnings);
    return r;
}

TEST(a_camera_inside_the_solid_is_named_also_where_estimates_are_never_negative)
{
    static const char *const views[][2] = {
        {"sphere", "camera.eye=0.2,0.1,0 camera.target=3,0,0"},
        {"sphere", "camera.eye=0,0,0 camera.target=3,0,0"},
        {"mandelbulb", "camera.eye=0,0,0 camera.target=-1,0,0"},
        {"mandelbulb", "camera.eye=0.3,0.2,0.1 camera.target=-1,0,0"},
        {"mandelbox", "camera.eye=0.1,0.2,0.3 camera.target=3,0,0"},
        {"mandelbox", "camera.eye=0,0,0 camera.target=3,0,0"},
        {"menger", "camera.eye=0.998,0.998,0.998 camera.target=3,0,0"},
        {"quaternion-julia", "camera.eye=0,0,0 camera.target=3,0,0"}};
    for (size_t i = 0; i < LENGTH(views); i++)
        check_warning(scene_of(views[i][0], "%s", views[i][1]), "", "inside the solid");
    check_warning(scene_of_glsl("float de(vec3 p) { return max(length(p) - 1.0, 0.0); }",
                                "camera.eye=0.5,0,0"),
                  "", "inside the solid");
    /* An eye that is very near the surface, but outside it, brings no warning. */
    check_warning(scene_of("sphere", "camera.eye=1.00005,0,0"), "", NULL);
}

static double black(double across, double down)
{
    (void)across, (void)down;
    return 0;
}

TEST(an_empty_picture_says_why_but_a_part_may_be_all_sky)
{
    check_warning(scene_of("sphere", "camera.eye=3,0,0 camera.target=4,0,0"), "", "looks past it");
    check_warning(scene_of("sphere", "camera.eye=3,0,0 trace.far=1.5"), "", "is 2, and rays end");
    check_warning(scene_of("sphere", "trace.max_steps=1 trace.out_of_steps=miss"), "path=single",
                  "raise trace.max_steps");
    check_warning(plain_scene("sphere"), "region=0,0,2,2", NULL);
    check_warning(scene_of("sphere", "light.sun_strength=0 light.sky_strength=0"), "", "no light");
    check_warning(scene_of("sphere", "light.sun_strength=0 light.sky_strength=0 light.ambient=1"),
                  "", NULL);
    check_warning(scene_of("sphere", "film.exposure=-30"), "", "film.exposure is -30");
    write_panorama("black.hdr", 4, black);
    check_warning(scene_of("sphere", "light.sun_strength=0 sky.environment=black.hdr"), "",
                  "no light");
}

TEST(keys_that_can_do_nothing_are_named)
{
    check_warning(scene_of("sphere", "camera.aperture=0.1"), "", "aperture does nothing at one");
    check_warning(scene_of("sphere", "camera.aperture=0.1 samples=2"), "", NULL);
    check_warning(
        scene_of("sphere", "camera.aperture=0.1 samples=2 camera.projection=orthographic"), "",
        "in an orthographic view");
    check_warning(scene_of("sphere", "camera.aperture=0.1 samples=2 camera.projection=fisheye"), "",
                  "in a fisheye view");
    check_warning(scene_of("sphere", "film.shutter=1 animation.turntable=2"), "", "film.shutter");
    check_warning(scene_of_glsl("uniform int Iterations = 3;\n"
                                "float de(vec3 p) { return length(p) - 3.0 / float(Iterations); }",
                                "trace.zoom_iterations=2"),
                  "", "trace.zoom_iterations does nothing");
    check_warning(scene_of_json("'objects': [{'formula': 'sphere'}, {'formula': 'menger'}]",
                                "camera.eye=4,-4,3 trace.zoom_iterations=2"),
                  "", NULL);
}

#define LOOKING_ALONG_Y "camera.eye=0,-3,0 camera.target=0,0,0 "

TEST(samples_that_are_not_finite_are_counted_exactly_and_are_black)
{
    /* The sky is NaN or infinite in the four rightmost columns, where the ball is not. */
    static const float values[] = {NAN, INFINITY, -INFINITY};
    floret_scene *scene = scene_of_glsl(
        "uniform int bits = 0; float de(vec3 p) { return length(p) - 0.5; }\n"
        "vec3 floret_background(vec3 way) {\n"
        "    return vec3(0.5, way.x > way.y * 12.0 / 9.0 ? intBitsToFloat(bits) : 0.5, 0.5); }",
        LOOKING_ALONG_Y "camera.fov=90");
    for (size_t i = 0; i < LENGTH(values); i++) {
        set_float_bits(scene, "params.bits", values[i]);
        const floret_result *r =
            check_warning(scene, "shortcuts=none tile=16", "72 of 576 samples");
        assert_int_equal(r->non_finite_samples, 4 * 18);
        for (size_t pixel = 0; pixel < pixel_count(r); pixel++)
            assert_true((floats_of(r, FLORET_LAYER_LINEAR)[3 * pixel] == 0) == (pixel % 32 >= 28));
    }
}

/* 2143289344 is 0x7fc00000, the bits of a quiet NaN. */
TEST(an_estimator_that_returns_nan_is_named)
{
    floret_scene *scene = scene_of_glsl(
        "uniform int nan = 2143289344;\n"
        "float de(vec3 p) { return p.x > 0.5 ? intBitsToFloat(nan) : length(p) - 1.0; }",
        LOOKING_ALONG_Y "light.shadows=false light.occlusion=false");
    check_warning(scene, "path=single", "the estimator returned NaN");
}

TEST(a_formulas_own_doubles_work_or_are_refused_by_name)
{
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { return float(length(dvec3(p)) - 1.0lf); }", LOOKING_ALONG_Y);
    if (floret_renderer_device(renderer)->has_doubles)
        check_warning(scene, "", NULL);
    else
        CHECK_REFUSED(floret_render(renderer, scene, NULL, NULL, &err),
                      "formula.glsl uses doubles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_camera_inside_the_solid_is_named_also_where_estimates_are_never_negative),
        cmocka_unit_test(an_empty_picture_says_why_but_a_part_may_be_all_sky),
        cmocka_unit_test(keys_that_can_do_nothing_are_named),
        cmocka_unit_test(samples_that_are_not_finite_are_counted_exactly_and_are_black),
        cmocka_unit_test(an_estimator_that_returns_nan_is_named),
        cmocka_unit_test(a_formulas_own_doubles_work_or_are_refused_by_name),
    };
    return RUN_GPU_TESTS(tests);
}
