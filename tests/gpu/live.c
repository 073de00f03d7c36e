/* The live view, off screen. Once it has settled, its picture must be that of a render to a file.
 */
#include "gpu.h"

TEST(after_any_change_the_picture_equals_a_fresh_render)
{
    static const char *const changes[][2] = {
        {"camera.eye", "2,-2,0.5"},     {"time", "1.5"},
        {"params.size", "0.7"},         {"samples", "3"},
        {"film.exposure", "1"},         {"formula", "menger"},
        {"film.auto_exposure", "true"}, {"light.sun_strength", "9"}};
    floret_scene *scene = scene_of_glsl(
        "uniform float size = 1.0; float de(vec3 p) { return length(p) - size - 0.1 * iTime; }",
        "samples=5 film.aa=accumulate");
    floret_live *live = create_live();
    check_equals_a_render(live, scene, settings_of("size=75x53"));
    for (size_t i = 0; i < LENGTH(changes); i++) {
        OK(floret_scene_set(scene, changes[i][0], changes[i][1], &err));
        check_equals_a_render(live, scene, settings_of("size=75x53"));
    }
    check_equals_a_render(live, scene, settings_of("size=1x1"));
    check_equals_a_render(live, scene, settings_of("size=130x40 path=fragment"));
    floret_live_destroy(&live);
}

TEST(a_change_of_exposure_or_tone_map_keeps_the_samples_and_compiles_nothing)
{
    static const char *const changes[][2] = {{"film.exposure", "1.5"},
                                             {"film.tone_map", "agx"},
                                             {"film.tone_map", "reinhard"},
                                             {"film.exposure", "-1"}};
    floret_settings settings = settings_of("size=75x53");
    floret_scene *scene = scene_of("mandelbulb", "samples=6 film.aa=accumulate");
    floret_live_frame frame = FLORET_LIVE_FRAME(.scene = scene, .settings = &settings);
    floret_live *live = create_live();
    const floret_live_status *status = settle(live, frame);
    for (size_t i = 0; i < LENGTH(changes); i++) {
        OK(floret_scene_set(scene, changes[i][0], changes[i][1], &err));
        time_t started = time(NULL);
        for (int rested = 0; rested < 3; rested = status->is_settled ? rested + 1 : 0) {
            draw_patiently(live, &frame, started);
            assert_int_equal(status->samples, 6);
            assert_false(status->is_compiling);
        }
        check_equals_a_render(live, scene, settings);
    }
    floret_live_destroy(&live);
}

TEST(a_formula_that_overshoots_loses_the_same_shortcuts_as_in_a_render)
{
    floret_settings settings = settings_of("size=100x75");
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { return 2.5 * (abs(length(p) - 1.0) - 0.01); }", "trace.detail=0.2");
    assert_false(render(scene, settings, LAYER(PICTURE))->settings->shortcuts &
                 FLORET_SHORTCUT_RELAXATION);
    floret_live *live = create_live();
    check_equals_a_render(live, scene, settings);
    floret_live_destroy(&live);
}

TEST(the_status_gives_a_spheres_known_distances_and_a_broken_formula_is_only_a_problem)
{
    floret_settings settings = settings_of("size=201x201");
    floret_live_frame frame = FLORET_LIVE_FRAME(.scene = scene_of("sphere", "camera.eye=3,0,0"),
                                                .settings = &settings, .pointer = {130, 80});
    floret_live *live = create_live();
    const floret_live_status *status = settle(live, frame);
    CHECK_NEAR(status->clearance, 2, 1e-6);
    CHECK_NEAR(status->centre_depth, 2, 0.01);
    CHECK_NEAR(sqrt(dot(status->pointed_at, status->pointed_at)), 1, 0.01);
    assert_true(status->pointed_at[1] > 0.1 && status->pointed_at[2] > 0.1);

    frame.scene = scene_of_glsl("\nfloat de(vec3 p) { return nothing; }", "samples=1");
    settle(live, frame);
    CHECK(status->problem && strstr(status->problem->message, "formula.glsl:2"),
          "no problem was named");

    /* Each broken formula keeps its own message. */
    const floret_scene *first = frame.scene;
    frame.scene = scene_of_glsl("float de(vec3 p) { return other; }", "samples=1");
    CHECK_CONTAINS(settle(live, frame)->problem->message, "other");
    frame.scene = first;
    CHECK_CONTAINS(settle(live, frame)->problem->message, "nothing");
    floret_live_destroy(&live);
}

TEST(a_font_that_is_not_one_byte_per_pixel_is_refused)
{
    floret_image font = {
        .width = 1, .height = 1, .channels = 4, .row_bytes = 4, .pixels = (uint8_t[4]){0}};
    CHECK_REFUSED(floret_live_create(renderer, &FLORET_LIVE_DESC(.font = &font), &err),
                  "one 8-bit channel");
}

/* Draws until the resolution is `wanted`. Checks that the first new resolution is tiny, and that
 * each later one has at most 16 times the pixels of the one before, give or take the rounding of
 * its sides. */
static void check_starts_small(floret_live *live, floret_live_frame frame, floret_extent wanted)
{
    const floret_live_status *status = floret_live_get_status(live);
    floret_extent last = status->resolution;
    double allowed = 70 * 40;
    bool has_restarted = false;
    time_t started = time(NULL);
    while (!has_restarted || last.width != wanted.width || last.height != wanted.height) {
        draw_patiently(live, &frame, started);
        CHECK(!status->problem, "%s", status->problem->message);
        CHECK(has_restarted || !status->is_settled, "it never started small");
        if (status->resolution.width == last.width) continue;
        last = status->resolution;
        double pixels = (double)last.width * last.height;
        /* A frame of the full size may come at once, since it is traced in parts. */
        CHECK(pixels <= allowed || (has_restarted && last.width == wanted.width), "%ux%u",
              last.width, last.height);
        allowed = fmax(allowed, 18 * pixels);
        has_restarted = true;
    }
}

TEST(after_a_change_of_scene_light_mode_or_precision_frames_start_small)
{
    floret_settings settings = settings_of("size=160x90");
    floret_extent full = {160, 90};
    floret_live *live = create_live();
    floret_live_frame frame = FLORET_LIVE_FRAME(.settings = &settings, .full_resolution = true);
    const floret_scene *scenes[] = {plain_scene("sphere"), plain_scene("menger"),
                                    scene_of("menger", "light.mode=path")};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        frame.scene = scenes[i];
        check_starts_small(live, frame, full);
        settle(live, frame);
    }
    frame.scene = scenes[0];
    settle(live, frame);
    if (floret_renderer_device(renderer)->has_doubles) {
        settings.precision = FLORET_PRECISION_DOUBLE;
        check_starts_small(live, frame, full);
    }
    floret_live_destroy(&live);
}

/* At this frame rate no frame can afford more than a few rays, so all is traced in many parts. */
TEST(a_picture_and_its_metering_traced_in_many_parts_equal_a_render)
{
    floret_settings settings = settings_of("size=40x30");
    floret_scene *scene = scene_of("sphere", "film.auto_exposure=true light.mode=%s",
                                   is_thorough() ? "path" : "direct");
    floret_live *live = create_live();
    const floret_live_status *status =
        settle(live, FLORET_LIVE_FRAME(.scene = scene, .settings = &settings, .frame_rate = 1000));
    assert_true(status->metered_stops == render(scene, settings, LAYER(PICTURE))->metered_stops);
    check_equals_a_render(live, scene, settings);
    floret_live_destroy(&live);
}

TEST(a_denoised_picture_traced_in_many_parts_equals_a_render)
{
    floret_settings settings = settings_of("size=40x50");
    floret_scene *scene =
        scene_of("menger", "params.iterations=1 light.mode=path samples=3 film.aa=accumulate");
    floret_live *live = create_live();
    check_equals_a_render(live, scene, settings);
    OK(floret_scene_set(scene, "film.denoise", "filter", &err));
    settle(live, FLORET_LIVE_FRAME(.scene = scene, .settings = &settings, .frame_rate = 1000));
    check_equals_a_render(live, scene, settings);
    floret_live_destroy(&live);
}

TEST(counting_a_view_at_rest_gives_figures_and_leaves_its_resolution)
{
    floret_settings settings = settings_of("size=160x90");
    floret_live_frame frame = FLORET_LIVE_FRAME(.scene = plain_scene("menger"),
                                                .settings = &settings, .frame_rate = 1000);
    floret_live *live = create_live();
    settle(live, frame);
    frame.count = true;
    /* The figures are there in the very first frame that is settled. */
    const floret_live_status *status = floret_live_get_status(live);
    time_t started = time(NULL);
    do {
        draw_patiently(live, &frame, started);
    } while (!status->is_settled);
    assert_int_equal(status->resolution.width, 160);
    assert_true(status->evaluations_per_pixel[0] > 1);
    floret_live_destroy(&live);
}

TEST(rival_settings_are_counted_over_their_whole_frame_however_it_is_cut)
{
    floret_settings own = settings_of("size=64x36 path=two-pass");
    floret_settings rival = settings_of("size=192x108 path=single");
    floret_live_frame frame =
        FLORET_LIVE_FRAME(.scene = plain_scene("menger"), .settings = &own, .rival = &rival);
    floret_live *live = create_live();
    const floret_live_status *status = floret_live_get_status(live);
    for (time_t started = time(NULL); isnan(status->gpu_ms[1]);)
        draw_patiently(live, &frame, started);
    const floret_result *r = render(frame.scene, rival, LAYER(STEPS));
    CHECK_NEAR(status->evaluations_per_pixel[1], r->primary_evaluations + r->lighting_evaluations,
               0.01);
    floret_live_destroy(&live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_change_the_picture_equals_a_fresh_render),
        cmocka_unit_test(a_change_of_exposure_or_tone_map_keeps_the_samples_and_compiles_nothing),
        cmocka_unit_test(
            the_status_gives_a_spheres_known_distances_and_a_broken_formula_is_only_a_problem),
        cmocka_unit_test(a_font_that_is_not_one_byte_per_pixel_is_refused),
        cmocka_unit_test(a_formula_that_overshoots_loses_the_same_shortcuts_as_in_a_render),
        cmocka_unit_test(after_a_change_of_scene_light_mode_or_precision_frames_start_small),
        cmocka_unit_test(a_picture_and_its_metering_traced_in_many_parts_equal_a_render),
        cmocka_unit_test(a_denoised_picture_traced_in_many_parts_equals_a_render),
        cmocka_unit_test(counting_a_view_at_rest_gives_figures_and_leaves_its_resolution),
        cmocka_unit_test(rival_settings_are_counted_over_their_whole_frame_however_it_is_cut),
    };
    return RUN_GPU_TESTS(tests);
}
