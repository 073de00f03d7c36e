/* One path against another, and one way of cutting the frame against another. */
#include "gpu.h"

static const uint32_t compared = LAYER(PICTURE) | LAYER(DEPTH);

/* The path single takes no shortcuts, so it is the reference. A single pixel has no meaningful
 * PSNR, so only its depth is compared. */
TEST(every_path_and_layout_agrees_with_single_on_the_benchmark_views)
{
    static const char *const rivals[] = {"path=single layout=8x32",   "path=single layout=2x128",
                                         "path=lds layout=8x8",       "path=lds layout=8x32",
                                         "path=lds layout=2x128",     "path=two-pass layout=8x8",
                                         "path=two-pass layout=8x32", "path=two-pass layout=2x128",
                                         "path=persistent",           "path=fragment",
                                         "path=fragment-two-pass",    "path=auto"};
    static const char *const sizes[] = {"251x141", "1x1"};
    for (size_t v = 0; v < LENGTH(bench_views); v++) {
        floret_scene *scene = plain_scene(bench_views[v]);
        for (size_t s = 0; s < LENGTH(sizes); s++) {
            const floret_result *single =
                render(scene, settings_of("size=%s path=single", sizes[s]), compared);
            for (size_t i = 0; i < LENGTH(rivals); i++) {
                if ((i + v) % stride(LENGTH(bench_views)) != 0) continue;
                const floret_result *r =
                    render(scene, settings_of("size=%s %s", sizes[s], rivals[i]), compared);
                check_depths_agree(scene, single, r);
                CHECK(s > 0 || psnr(single, r) >= 30, "%s %s: %g dB", bench_views[v], rivals[i],
                      psnr(single, r));
                assert_string_equal(warnings, "");
            }
        }
    }
}

TEST(no_layout_or_order_changes_a_pixel)
{
    static const char *const orders[] = {"native", "rows", "columns", "morton"};
    static const char *const paths[] = {"single", "lds", "auto"};
    floret_scene *scene = scene_of("menger", "params.iterations=2 samples=2");
    for (size_t p = 0; p < LENGTH(paths); p++) {
        const floret_result *usual =
            render(scene, settings_of("size=53x37 path=%s", paths[p]), compared);
        for (size_t trial = 0; trial < (is_thorough() ? 2 : 1) * LENGTH(orders); trial++) {
            floret_settings s = settings_of("size=53x37 path=%s order=%s layout=%ux%u", paths[p],
                                            orders[trial % LENGTH(orders)], 1 + random_below(24),
                                            1 + random_below(24));
            const floret_result *r = render(scene, s, compared);
            CHECK(same_layer(usual, r, FLORET_LAYER_PICTURE) &&
                      same_layer(usual, r, FLORET_LAYER_DEPTH),
                  "%s %ux%u, order %d", paths[p], s.layout.width, s.layout.height, s.order);
        }
    }
}

TEST(tiles_regions_and_pitches_equal_the_whole)
{
    static const char *const paths[] = {"auto", "lds", "fragment-two-pass", "single shortcuts=all"};
    static const char *const cuts[] = {"tile=7", "tile=16", "tile=64", "tile=100", "pitch=257"};
    floret_scene *scene = scene_of("bench/menger", "samples=3 fog.amount=0.2");
    for (size_t p = 0; p < LENGTH(paths); p++) {
        const floret_result *whole =
            render(scene, settings_of("size=113x71 tile=200 path=%s", paths[p]), LAYER(LINEAR));
        for (size_t i = 0; i < LENGTH(cuts); i++) {
            const floret_result *r = render(
                scene, settings_of("size=113x71 path=%s %s", paths[p], cuts[i]), LAYER(LINEAR));
            CHECK(same_layer(whole, r, FLORET_LAYER_LINEAR), "%s %s", paths[p], cuts[i]);
        }
        const floret_result *part = render(
            scene, settings_of("size=113x71 path=%s region=37,21,50,30", paths[p]), LAYER(LINEAR));
        check_part_of(whole, part, FLORET_LAYER_LINEAR);
    }
}

TEST(profiling_changes_only_what_is_reported)
{
    floret_scene *scene = scene_of("sphere", "samples=70");
    const floret_result *off = render(scene, settings_of("size=16x16 profile=off"), compared);
    const floret_result *coarse = render(scene, settings_of("size=16x16 profile=coarse"), compared);
    const floret_result *fine = render(scene, settings_of("size=16x16 profile=fine"), compared);
    assert_true(same_layer(off, coarse, FLORET_LAYER_PICTURE) &&
                same_layer(off, fine, FLORET_LAYER_PICTURE));
    assert_true(isnan(off->gpu_ms));
    assert_true(coarse->gpu_ms > 0);
    assert_true(isnan(floret_result_pass(coarse, 0)->gpu_ms));
    assert_string_equal(floret_result_pass(fine, 0)->name, "cone");
    CHECK_NEAR(floret_result_pass(fine, 0)->gpu_ms + floret_result_pass(fine, 1)->gpu_ms,
               fine->gpu_ms, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_and_layout_agrees_with_single_on_the_benchmark_views),
        cmocka_unit_test(no_layout_or_order_changes_a_pixel),
        cmocka_unit_test(tiles_regions_and_pitches_equal_the_whole),
        cmocka_unit_test(profiling_changes_only_what_is_reported),
    };
    return RUN_GPU_TESTS(tests);
}
