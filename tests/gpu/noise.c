/* Rendering to a quality, with film.noise. */
#include "gpu.h"

#define SPONGE "params.iterations=2 light.mode=path film.dither=false "

enum { WIDTH = 61, BLOCK = 8 };
static const uint32_t layers = LAYER(PICTURE) | LAYER(LINEAR) | LAYER(SAMPLES);

static const floret_result *sponge(const char *keys)
{
    return render(scene_of("menger", SPONGE "%s", keys), settings_of("size=%dx45", WIDTH), layers);
}

/* A block is tested only after certain numbers of samples. Wherever it stops, its pixels must be
 * those of a render that takes that many samples everywhere. */
TEST(whole_blocks_stop_at_fixed_counts_with_the_pixels_of_a_plain_render)
{
    const floret_result *r = sponge("samples=100 film.noise=0.1");
    const float *samples = floats_of(r, FLORET_LAYER_SAMPLES);
    assert_true(samples[0] == 16); /* the sky */
    double total = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        size_t x = i % WIDTH, y = i / WIDTH;
        assert_true(samples[i] == samples[(y - y % BLOCK) * WIDTH + x - x % BLOCK]);
        total += samples[i];
    }
    CHECK_NEAR(r->mean_samples, total / (double)pixel_count(r), 1e-9);

    static const int counts[] = {16, 24, 32, 48, 64, 96, 100};
    size_t matched = 0, counts_in_use = 0;
    for (size_t k = 0; k < LENGTH(counts); k++) {
        char keys[32];
        snprintf(keys, sizeof keys, "samples=%d", counts[k]);
        const float *plain = floats_of(sponge(keys), FLORET_LAYER_LINEAR);
        size_t before = matched;
        for (size_t i = 0; i < pixel_count(r); i++) {
            if (samples[i] != (float)counts[k]) continue;
            CHECK_NEAR(floats_of(r, FLORET_LAYER_LINEAR)[3 * i], plain[3 * i], 1e-3);
            matched++;
        }
        counts_in_use += matched > before;
    }
    assert_int_equal(matched, pixel_count(r));
    assert_true(counts_in_use >= 3);
}

/* The truth is a render with 2048 samples. Even sampling gets a tenth more samples, and must still
 * be further from it. */
TEST(the_level_is_reached_with_fewer_samples_than_by_even_sampling)
{
    const floret_result *converged = sponge("samples=2048");
    /* So high a cap ends only if the render stops once every block has. */
    const floret_result *r = sponge("samples=1000000 film.noise=0.04");
    assert_string_equal(warnings, "");
    assert_true(r->noisy_fraction == 0 && psnr(converged, r) > -20 * log10(0.04));
    char keys[32];
    snprintf(keys, sizeof keys, "samples=%.0f", 1.1 * r->mean_samples);
    double even = psnr(converged, sponge(keys));
    CHECK(psnr(converged, r) > even, "%g dB, and %g with %s", psnr(converged, r), even, keys);
}

TEST(the_samples_follow_the_exposed_light_and_not_the_picture)
{
    const floret_result *usual = sponge("samples=48 film.noise=0.1");
    assert_true(same_layer(usual,
                           sponge("samples=48 film.noise=0.1 film.dither=true film.tone_map=none"),
                           FLORET_LAYER_SAMPLES));
    assert_true(same_layer(usual, sponge("samples=48 film.noise=0.1 film.denoise=filter"),
                           FLORET_LAYER_SAMPLES));
    assert_true(usual->mean_samples > 16 &&
                sponge("samples=48 film.noise=0.1 film.exposure=-12")->mean_samples == 16);
}

TEST(tiles_and_regions_equal_the_whole_on_every_path)
{
    static const char *const paths[] = {"auto", "lds", "persistent", "fragment-two-pass"};
    /* The first two paths use direct light, in which a block that has stopped must still trace the
     * shared shadow that its neighbours read. */

    for (size_t p = 0; p < LENGTH(paths); p++) {
        floret_scene *scene = scene_of("menger", SPONGE "samples=40 film.noise=0.1 light.mode=%s",
                                       light_modes[p / 2]);
        const char *common = "size=45x29 shortcuts=all path";
        const floret_result *whole = render(scene, settings_of("%s=%s", common, paths[p]), layers);
        assert_true(whole->mean_samples > 16 && whole->mean_samples < 40);
        const floret_result *tiled =
            render(scene, settings_of("%s=%s tile=13", common, paths[p]), layers);
        CHECK(same_layer(whole, tiled, FLORET_LAYER_LINEAR), "%s", paths[p]);
        assert_true(tiled->mean_samples == whole->mean_samples);
        check_part_of(
            whole, render(scene, settings_of("%s=%s region=13,9,20,13", common, paths[p]), layers),
            FLORET_LAYER_LINEAR);
    }
}

TEST(a_fade_with_motion_blur_is_exposed_alike_wherever_sampling_stops)
{
    write_json("fade.json",
               "{'formula': 'sphere', 'film': {'noise': 0.2, 'shutter': 1},"
               "'animation': {'fps': 1, 'keys': [{'time': 0, 'set': {'film.exposure': -2}},"
               "{'time': 1, 'set': {'film.exposure': 2}}]}}");
    floret_scene *scene = scene_of("fade.json", "time=0.5 samples=4000");
    const floret_result *whole = render(scene, settings_of("size=24x16"), layers);
    OK(floret_scene_set(scene, "film.noise", "0", &err));
    const floret_result *all_samples =
        render(scene, settings_of("size=24x16 region=0,0,2,2"), layers);
    /* The corner is plain sky, and so shows the exposure alone. */
    const uint8_t *a = picture_of(whole);
    const uint8_t *b = picture_of(all_samples);
    CHECK_NEAR(a[1], b[1], 1);
}

TEST(the_blurred_outline_of_a_black_object_gets_samples_for_its_alpha)
{
    floret_scene *scene = scene_of(
        "sphere", "light.sun_strength=0 light.sky_strength=0 camera.aperture=0.1 camera.focus=0.5 "
                  "film.transparent=true samples=64 film.noise=0.05");
    assert_true(render(scene, settings_of("size=24x24"), layers)->mean_samples > 32);
}

/* The filter makes each tile trace an apron around itself. The counts must still be those of the
 * region alone, as a render without the filter gives them. */
TEST(the_rays_of_aprons_are_left_out_of_the_counts)
{
    floret_scene *scene = scene_of("menger", SPONGE "samples=2 trace.max_steps=6");
    const floret_result *plain =
        render(scene, settings_of("size=40x30 region=9,9,20,12"), LAYER(STEPS));
    OK(floret_scene_set(scene, "film.denoise", "filter", &err));
    const floret_result *r =
        render(scene, settings_of("size=40x30 region=9,9,20,12 tile=5"), LAYER(STEPS));
    assert_true(plain->out_of_steps_fraction > 0 && r->mean_samples == 2);
    CHECK_NEAR(r->out_of_steps_fraction, plain->out_of_steps_fraction, 0.005);
    CHECK_NEAR(r->primary_evaluations, plain->primary_evaluations, 0.02);
}

TEST(a_level_that_cannot_be_met_or_used_is_explained)
{
    assert_true(sponge("samples=24 film.noise=0.001")->noisy_fraction > 0.1);
    CHECK_CONTAINS(warnings, "still noisier than film.noise after 24 samples");
    sponge("samples=16 film.noise=0.001");
    CHECK_CONTAINS(warnings, "film.noise does nothing at 16 samples or fewer");
    assert_string_equal(sponge("samples=24 film.noise=0.5 film.aa=adaptive")->aa, "lds");
    CHECK_CONTAINS(warnings, "in place of film.aa=adaptive");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_blocks_stop_at_fixed_counts_with_the_pixels_of_a_plain_render),
        cmocka_unit_test(the_level_is_reached_with_fewer_samples_than_by_even_sampling),
        cmocka_unit_test(the_samples_follow_the_exposed_light_and_not_the_picture),
        cmocka_unit_test(tiles_and_regions_equal_the_whole_on_every_path),
        cmocka_unit_test(a_fade_with_motion_blur_is_exposed_alike_wherever_sampling_stops),
        cmocka_unit_test(the_blurred_outline_of_a_black_object_gets_samples_for_its_alpha),
        cmocka_unit_test(the_rays_of_aprons_are_left_out_of_the_counts),
        cmocka_unit_test(a_level_that_cannot_be_met_or_used_is_explained),
    };
    return RUN_GPU_TESTS(tests);
}
