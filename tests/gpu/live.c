/* The live view, off screen. */
#include "gpu.h"

static const floret_live_status *settle(floret_live *live, floret_live_frame frame)
{
    const floret_live_status *status = floret_live_get_status(live);
    for (int rested = 0; rested < 3; rested = status->is_settled ? rested + 1 : 0)
        OK(floret_live_draw(live, &frame, &err));
    return status;
}

static void check_equals_a_render(floret_live *live, const floret_scene *scene,
                                  floret_settings settings)
{
    const floret_live_status *status =
        settle(live, FLORET_LIVE_FRAME(.scene = scene, .settings = &settings));
    CHECK(!status->problem, "%s", status->problem->message);
    floret_image *picture = floret_live_picture(live, &err);
    OK(picture);
    const floret_image *fresh =
        floret_result_layer(render(scene, settings, LAYER(PICTURE)), FLORET_LAYER_PICTURE);
    assert_int_equal(picture->width, fresh->width);
    assert_memory_equal(picture->pixels, fresh->pixels, fresh->row_bytes * fresh->height);
    floret_image_destroy(&picture);
}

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
    floret_live *live = floret_live_create(renderer, NULL, &err);
    OK(live);
    check_equals_a_render(live, scene, settings_of("size=75x53"));
    for (size_t i = 0; i < LENGTH(changes); i++) {
        OK(floret_scene_set(scene, changes[i][0], changes[i][1], &err));
        check_equals_a_render(live, scene, settings_of("size=75x53"));
    }
    check_equals_a_render(live, scene, settings_of("size=1x1"));
    check_equals_a_render(live, scene, settings_of("size=130x40 path=fragment"));
    floret_live_destroy(&live);
}

TEST(the_status_gives_a_spheres_known_distances_and_a_broken_formula_is_only_a_problem)
{
    floret_settings settings = settings_of("size=201x201");
    floret_live_frame frame = FLORET_LIVE_FRAME(.scene = scene_of("sphere", "camera.eye=3,0,0"),
                                                .settings = &settings, .pointer = {130, 80});
    floret_live *live = floret_live_create(renderer, NULL, &err);
    OK(live);
    const floret_live_status *status = settle(live, frame);
    CHECK_NEAR(status->clearance, 2, 1e-6);
    CHECK_NEAR(status->centre_depth, 2, 0.01);
    CHECK_NEAR(sqrt(dot(status->pointed_at, status->pointed_at)), 1, 0.01);
    assert_true(status->pointed_at[1] > 0.1 && status->pointed_at[2] > 0.1);

    frame.scene = scene_of_glsl("\nfloat de(vec3 p) { return nothing; }", "samples=1");
    settle(live, frame);
    CHECK(status->problem && strstr(status->problem->message, "formula.glsl:2"),
          "no problem was named");
    floret_live_destroy(&live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_change_the_picture_equals_a_fresh_render),
        cmocka_unit_test(
            the_status_gives_a_spheres_known_distances_and_a_broken_formula_is_only_a_problem),
    };
    return RUN_GPU_TESTS(tests);
}
