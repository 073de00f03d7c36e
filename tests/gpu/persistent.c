/* The persistent path against two-pass, whose samples and bounces are nested loops, and against
 * itself however the work is cut. On lavapipe a slot takes only one sample, so tests/cli/drivers.sh
 * also runs the test of cuts on SwiftShader, where slots are reused. */
#include "gpu.h"

static const uint32_t compared = LAYER(PICTURE) | LAYER(LINEAR) | LAYER(DEPTH) | LAYER(ALPHA);

static double slope_of_light(double across, double down)
{
    return 0.1 + 4 * across * (1 - down);
}

static double mean_difference(const floret_result *a, const floret_result *b, floret_layer layer)
{
    size_t count = pixel_count(a) * floret_layer_describe(layer)->channels;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabsf(floats_of(a, layer)[i] - floats_of(b, layer)[i]);
    return sum / (double)count;
}

TEST(persistent_threads_trace_the_same_rays_as_nested_loops)
{
    /* Both use the same random numbers, so they agree far better than their noise would allow. */
    static const char *const cases[] = {
        "light.mode=path",
        "light.mode=path light.bounces=0 light.shadows=false film.transparent=true "
        "trace.max_steps=20 trace.out_of_steps=miss camera.projection=orthographic",
        "light.mode=path sky.environment=slope.hdr lamp2.strength=3 "
        "lamp2.position=0,-2,1 " EVERY_EFFECT,
        "light.mode=direct " EVERY_EFFECT,
    };
    write_panorama("slope.hdr", 16, slope_of_light);
    uint32_t layers = compared | LAYER(ALBEDO) | LAYER(MEAN_NORMAL);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        floret_scene *scene = scene_of("menger", "params.iterations=2 samples=7 %s", cases[i]);
        const floret_result *nested =
            render(scene, settings_of("size=45x29 path=two-pass shortcuts=all"), layers);
        const floret_result *r =
            render(scene, settings_of("size=45x29 path=persistent shortcuts=all"), layers);
        assert_int_equal(r->path, FLORET_PATH_PERSISTENT);
        assert_null(strstr(warnings, "loop limit"));
        CHECK(psnr(nested, r) > 50, "%s: %g dB", cases[i], psnr(nested, r));
        check_depths_agree(scene, nested, r);
        CHECK_NEAR(mean_difference(nested, r, FLORET_LAYER_ALPHA), 0, 1e-3);
        CHECK_NEAR(mean_difference(nested, r, FLORET_LAYER_ALBEDO), 0, 1e-3);
        CHECK_NEAR(mean_difference(nested, r, FLORET_LAYER_MEAN_NORMAL), 0, 1e-3);
    }
}

TEST(persistent_threads_trace_a_deep_view_in_doubles)
{
    if (!floret_renderer_device(renderer)->has_doubles) skip();
    floret_scene *scene =
        scene_of("bench/deep-menger", "light.mode=path light.bounces=1 samples=2");
    const floret_result *nested = render(scene, settings_of("size=32x18 path=two-pass"), compared);
    const floret_result *r = render(scene, settings_of("size=32x18 path=persistent"), compared);
    assert_int_equal(r->settings->precision, FLORET_PRECISION_DOUBLE);
    CHECK(psnr(nested, r) > 40, "%g dB", psnr(nested, r));
}

TEST(no_layout_order_tile_or_region_changes_a_bit)
{
    static const char *const cuts[] = {
        "layout=5x3", "layout=2x64 order=columns", "order=morton", "tile=7", "tile=19", "pitch=64"};
    /* 21 samples take dispatches of 16, 4 and 1. */
    floret_scene *scene =
        scene_of("menger", "params.iterations=1 light.mode=path samples=21 fog.shafts=0.2");
    const floret_result *whole = render(scene, settings_of("size=37x22 path=persistent"), compared);
    for (size_t i = 0; i < LENGTH(cuts); i++) {
        const floret_result *r =
            render(scene, settings_of("size=37x22 path=persistent %s", cuts[i]), compared);
        CHECK(same_layer(whole, r, FLORET_LAYER_LINEAR), "%s", cuts[i]);
    }
    CHECK(psnr(whole, render(scene, settings_of("size=37x22 path=two-pass"), compared)) > 50,
          "the nested loops disagree");
    check_part_of(
        whole, render(scene, settings_of("size=37x22 path=persistent region=11,5,17,9"), compared),
        FLORET_LAYER_LINEAR);
}

TEST(persistent_threads_do_the_same_work_with_more_lanes_busy)
{
    floret_scene *scene =
        scene_of("menger", "params.iterations=3 light.mode=path samples=4 camera.fov=25");
    const floret_result *nested =
        render(scene, settings_of("size=48x32 path=two-pass"), LAYER(STEPS));
    const floret_result *r = render(scene, settings_of("size=48x32 path=persistent"), LAYER(STEPS));
    assert_true(r->mean_samples == 4);
    CHECK_NEAR(r->hit_fraction, nested->hit_fraction, 1e-3);
    CHECK_NEAR(r->cone_evaluations / nested->cone_evaluations, 1, 1e-3);
    CHECK_NEAR(r->primary_evaluations / nested->primary_evaluations, 1, 1e-3);
    CHECK_NEAR(r->lighting_evaluations / nested->lighting_evaluations, 1, 1e-2);
    CHECK(r->lane_use_all > nested->lane_use_all + 0.05 && r->lane_use_all <= 1, "%g against %g",
          r->lane_use_all, nested->lane_use_all);
}

/* At time 0 the formula sets its trap in every call. At time 1 it does so only above z = 0, and
 * elsewhere the trap keeps the value of an earlier call, which may be another pixel's. */
TEST(a_formula_that_keeps_values_between_calls_brings_a_warning)
{
    floret_scene *scene =
        scene_of_glsl("float de(vec3 p) {\n"
                      "    if (p.z > 0.0 || floret_time == 0.0) floret_trap = p.z;\n"
                      "    return length(p) - 1.0; }",
                      "");
    floret_settings s = settings_of("size=16x16 path=persistent");
    render(scene, s, compared);
    assert_string_equal(warnings, "");
    set_time(scene, 1);
    render(scene, s, compared);
    CHECK_CONTAINS(warnings, "keeps values from one call to the next");
}

TEST(a_live_view_with_persistent_threads_equals_a_render)
{
    floret_scene *scene = scene_of("sphere", "light.mode=path samples=3 film.denoise=filter");
    floret_live *live = create_live();
    check_equals_a_render(live, scene, settings_of("size=24x20 path=persistent"));
    floret_live_destroy(&live);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(persistent_threads_trace_the_same_rays_as_nested_loops),
        cmocka_unit_test(persistent_threads_trace_a_deep_view_in_doubles),
        cmocka_unit_test(no_layout_order_tile_or_region_changes_a_bit),
        cmocka_unit_test(persistent_threads_do_the_same_work_with_more_lanes_busy),
        cmocka_unit_test(a_formula_that_keeps_values_between_calls_brings_a_warning),
        cmocka_unit_test(a_live_view_with_persistent_threads_equals_a_render),
    };
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return RUN_GPU_TESTS(tests);
}
