/* Anti-aliasing, exposure and developing. */
#include "gpu.h"

/* The kinds of anti-aliasing, which are the values of film.aa. */
static const char *const kinds[] = {"accumulate", "lds", "adaptive"};

/* The truth is a render with 1024 samples. Six decibels are half the error. */
TEST(sixteen_samples_of_each_kind_halve_the_error_of_one)
{
    static const char *const names[] = {"primitives", "bench/bulb"};
    floret_settings s = settings_of("size=96x54");
    for (size_t n = 0; n < LENGTH(names); n += stride(2)) {
        const floret_result *truth = render(scene_of(names[n], "samples=1024"), s, LAYER(PICTURE));
        double one = psnr(truth, render(plain_scene(names[n]), s, LAYER(PICTURE)));
        for (size_t k = 0; k < LENGTH(kinds); k++) {
            const floret_result *r =
                render(scene_of(names[n], "samples=16 film.aa=%s", kinds[k]), s, LAYER(PICTURE));
            assert_string_equal(r->aa, kinds[k]);
            CHECK(psnr(truth, r) >= one + 6, "%s, %s: %g against %g dB", names[n], kinds[k],
                  psnr(truth, r), one);
        }
    }
}

TEST(the_kinds_take_the_same_samples_and_adaptive_takes_them_only_at_edges)
{
    /* One tile, because each further band would count the rays of its apron. */
    floret_settings s = settings_of("size=256x160 path=single tile=256");
    uint32_t layers = LAYER(ALPHA) | LAYER(SAMPLES) | LAYER(STEPS);
    const floret_result *accumulated =
        render(scene_of("sphere", "samples=23 film.aa=accumulate"), s, layers);
    const floret_result *lds = render(scene_of("sphere", "samples=23 film.aa=lds"), s, layers);
    const floret_result *adaptive =
        render(scene_of("sphere", "samples=23 film.aa=adaptive"), s, layers);
    assert_true(accumulated->mean_samples == 23 && lds->mean_samples == 23);
    CHECK_NEAR(lds->primary_evaluations / accumulated->primary_evaluations, 1, 1e-4);
    double taken = 0, differing = 0, half_covered = 0, missed = 0;
    for (size_t i = 0; i < pixel_count(accumulated); i++) {
        float alpha = floats_of(accumulated, FLORET_LAYER_ALPHA)[i];
        float samples = floats_of(adaptive, FLORET_LAYER_SAMPLES)[i];
        assert_true(samples == 1 || samples == 23);
        differing += floats_of(lds, FLORET_LAYER_ALPHA)[i] != alpha;
        differing += samples == 23 && floats_of(adaptive, FLORET_LAYER_ALPHA)[i] != alpha;
        half_covered += fabs(alpha - 0.5) < 0.3;
        missed += fabs(alpha - 0.5) < 0.3 && samples == 1;
        taken += samples;
    }
    assert_true(differing <= 2 && missed < 0.1 * half_covered);
    CHECK_NEAR(adaptive->mean_samples, taken / (double)pixel_count(adaptive), 0.05);
    assert_true(adaptive->mean_samples < 3);
}

/* Each kind is tried in direct light, and then the first again with path tracing. */
TEST(tiles_and_regions_equal_the_whole_with_every_effect_and_each_kind)
{
    static const char *const cuts[] = {"tile=16", "tile=64", "tile=100 pitch=128"};
    for (size_t k = 0; k <= LENGTH(kinds); k++) {
        floret_scene *scene = scene_of(
            "menger", EVERY_EFFECT "params.iterations=2 samples=7 film.aa=%s light.mode=%s",
            kinds[k % LENGTH(kinds)], k < LENGTH(kinds) ? "direct" : "path");
        uint32_t layers = LAYER(DEVELOPED) | LAYER(PICTURE);
        const floret_result *whole = render(scene, settings_of("size=109x67 tile=200"), layers);
        for (size_t i = 0; i < LENGTH(cuts); i++) {
            const floret_result *r = render(scene, settings_of("size=109x67 %s", cuts[i]), layers);
            CHECK(same_layer(whole, r, FLORET_LAYER_DEVELOPED) &&
                      same_layer(whole, r, FLORET_LAYER_PICTURE),
                  "kind %zu, %s", k, cuts[i]);
        }
        const floret_result *part =
            render(scene, settings_of("size=109x67 region=37,21,50,30"), layers);
        check_part_of(whole, part, FLORET_LAYER_DEVELOPED);
        assert_string_equal(warnings, "");
    }
}

TEST(the_histogram_equals_the_cpus)
{
    enum { MAX_COUNT = 150000 };
    static float light[MAX_COUNT][3];
    /* The bins start at 2^-20, with four to each doubling, so 1.3 is in the second above one. */
    assert_int_equal(floret_histogram_bin((float[]){1.3F, 1.3F, 1.3F}), 20 * 4 + 1);
    for (int trial = 0; trial < 6; trial++) {
        size_t count = trial < 3 ? MAX_COUNT : 1 + random_below(3000);
        uint64_t expected[FLORET_HISTOGRAM_BINS] = {0}, found[FLORET_HISTOGRAM_BINS];
        for (size_t i = 0; i < count; i++) {
            /* Half of the pixels lie exactly on the edge of a bin. */
            float edge = ldexpf(1 + (float)random_below(4) / 4, (int)random_below(40) - 24);
            for (size_t c = 0; c < 3; c++)
                light[i][c] = i % 2 ? edge : edge * (float)random_between(-0.1, 1);
            expected[floret_histogram_bin(light[i])]++;
        }
        double ms;
        OK(floret_histogram(renderer, NULL,
                            &FLORET_SUM_DESC(.values = light, .count = count,
                                             .method = (floret_sum_method)(trial % 3)),
                            found, &ms, &err));
        assert_memory_equal(found, expected, sizeof found);
    }
}

/* The camera looks away from the ball, at a sky of one colour. */
#define EVEN_SKY "sky.zenith=#ffffff sky.horizon=#ffffff sky.ground=#ffffff camera.target=9,9,9 "

TEST(the_meter_brings_any_even_light_to_middle_grey_and_exposure_adds_to_it)
{
    for (int trial = 0; trial < 6; trial++) {
        double sky = exp2(random_between(-10, 10));
        const floret_result *r =
            render(scene_of("sphere",
                            EVEN_SKY "light.sky_strength=%g film.auto_exposure=true "
                                     "film.tone_map=none film.exposure=1",
                            sky),
                   settings_of("size=8x8"), LAYER(DEVELOPED));
        CHECK_NEAR(r->metered_stops, log2(0.18 / sky), 0.17); /* half the widest bin */
        double exposed = 2 * sky * exp2(r->metered_stops);
        CHECK_NEAR(floats_of(r, FLORET_LAYER_DEVELOPED)[0], encode_srgb(exposed), 1e-3);
    }
}

TEST(each_tone_map_rises_from_black_to_white_and_dither_keeps_the_mean)
{
    static const char *const maps[] = {"none", "reinhard", "aces", "agx"};
    for (size_t m = 0; m < LENGTH(maps); m++) {
        double previous = 0;
        for (int stops = -16; stops <= 8; stops += 2) {
            const floret_result *r = render(
                scene_of("sphere", EVEN_SKY "film.tone_map=%s film.exposure=%d", maps[m], stops),
                settings_of("size=32x32"), LAYER(DEVELOPED) | LAYER(PICTURE));
            double level = floats_of(r, FLORET_LAYER_DEVELOPED)[1], mean = 0;
            const uint8_t *bytes = picture_of(r);
            for (size_t i = 0; i < pixel_count(r); i++)
                mean += bytes[4 * i + 1] / (double)pixel_count(r);
            CHECK_NEAR(mean, 255 * level, 0.02);
            assert_true(level >= previous && (stops > -16 || level < 0.01));
            previous = level;
        }
        assert_true(previous > 0.99);
    }
}

/* The ball shines pure red and the sky is pure blue, so any blue at the edge would be the sky's. */
TEST(a_transparent_edge_has_the_objects_colour_and_none_of_the_skys)
{
    const floret_result *r = render(
        scene_of("sphere",
                 "samples=16 film.transparent=true colour.gradient=#ff0000 "
                 "material.specular=0 material.emission=1 light.sun_strength=0 "
                 "sky.zenith=#0000ff sky.horizon=#0000ff sky.ground=#0000ff film.tone_map=none"),
        settings_of("size=48x48"), LAYER(DEVELOPED) | LAYER(ALPHA));
    size_t edges = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        const float *pixel = floats_of(r, FLORET_LAYER_DEVELOPED) + 4 * i;
        assert_true(pixel[3] == floats_of(r, FLORET_LAYER_ALPHA)[i] && pixel[2] == 0);
        CHECK_NEAR(pixel[0], pixel[3] > 0, 1e-4);
        edges += pixel[3] > 0 && pixel[3] < 1;
    }
    assert_true(edges > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_samples_of_each_kind_halve_the_error_of_one),
        cmocka_unit_test(the_kinds_take_the_same_samples_and_adaptive_takes_them_only_at_edges),
        cmocka_unit_test(tiles_and_regions_equal_the_whole_with_every_effect_and_each_kind),
        cmocka_unit_test(the_histogram_equals_the_cpus),
        cmocka_unit_test(the_meter_brings_any_even_light_to_middle_grey_and_exposure_adds_to_it),
        cmocka_unit_test(each_tone_map_rises_from_black_to_white_and_dither_keeps_the_mean),
        cmocka_unit_test(a_transparent_edge_has_the_objects_colour_and_none_of_the_skys),
    };
    return RUN_GPU_TESTS(tests);
}
