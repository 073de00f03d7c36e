/* Bloom, grading, the fisheye and stereo; and every effect at once, however the frame is cut up. */
#include "gpu.h"

/* Returns a small ball that shines in the dark. Its hit threshold is locked, so that it has the
 * same outline at every image size. */
static floret_scene *shining_ball(const char *keys)
{
    floret_scene *scene =
        scene_of("sphere", DARKNESS "colour.gradient=white material.emission=5 camera.eye=5,0,0 "
                                    "params.radius=0.5 trace.lock_height=2000");
    set_keys(scene, "%s", keys);
    return scene;
}

/* The smaller size needs no proxy, and the larger does. The second target puts the ball in a corner
 * of the image, where a blur could lose light over the edge. */
TEST(bloom_conserves_energy_also_at_the_edge_of_the_image)
{
    static const char *const sizes[] = {"64x48", "400x304"};
    static const char *const targets[] = {"0,0,0", "0,2.4,1.6"};
    for (size_t trial = 0; trial < 4; trial++) {
        floret_scene *scene = shining_ball("samples=4");
        set_keys(scene, "camera.target=%s", targets[trial / 2]);
        const floret_result *plain = render_light(scene, sizes[trial % 2]);
        set_keys(scene, "film.bloom=0.8");
        const floret_result *bloomed = render_light(scene, sizes[trial % 2]);
        CHECK_NEAR(mean_green(bloomed) / mean_green(plain), 1, 0.004);
        /* Some light must have moved well away from a ball that is in the middle. */
        if (trial < 2)
            assert_true(green(bloomed, pixel_count(plain) / 2 + plain->settings->width / 3) >
                        0.002);
    }
}

/* Returns the mean green of one square, in a grid of 16 by 12 that covers the image. */
static double mean_in_square(const floret_result *r, size_t square)
{
    size_t width = r->settings->width, side = width / 16;
    double sum = 0;
    for (size_t i = 0; i < side * side; i++)
        sum += green(r, (square / 16 * side + i / side) * width + square % 16 * side + i % side);
    return sum / (double)(side * side);
}

TEST(bloom_looks_the_same_at_every_size_and_live)
{
    floret_scene *scene = shining_ball("film.bloom=1 film.bloom_size=0.08 samples=64");
    const floret_result *small = render_light(scene, "128x96"); /* which needs no proxy */
    set_keys(scene, "samples=1");
    const floret_result *large = render_light(scene, "768x576");
    for (size_t i = 0; i < (size_t)16 * 12; i++)
        CHECK_NEAR(mean_in_square(large, i), mean_in_square(small, i),
                   0.004 + 0.04 * mean_in_square(small, i));

    floret_settings settings = settings_of("path=single size=256x192");
    const uint8_t *printed = picture_of(render(scene, settings, LAYER(PICTURE)));
    floret_live *live = create_live();
    settle(live, FLORET_LIVE_FRAME(.scene = scene, .settings = &settings));
    floret_image *shown = floret_live_picture(live, &err);
    OK(shown);
    for (size_t i = 0; i < shown->row_bytes * shown->height; i++)
        CHECK_NEAR(((const uint8_t *)shown->pixels)[i], printed[i], 3);
    floret_image_destroy(&shown);
    floret_live_destroy(&live);
}

/* Undoes the sRGB transfer function, above its linear part. */
static double decode_srgb(double srgb)
{
    return pow((srgb + 0.055) / 1.055, 2.4);
}

/* Stores the graded light of one pixel of a 9x9 picture of an even sky, whose radiance is 0.36
 * times its colour. Pixel 0 is a corner, and pixel 40 the middle. */
static void graded(const char *sky, const char *keys, size_t pixel, double light[3])
{
    floret_scene *scene =
        scene_of("sphere",
                 "camera.eye=5,0,0 camera.target=6,0,0 film.tone_map=none light.sky_strength=0.36 "
                 "sky.zenith=%s sky.horizon=%s sky.ground=%s %s",
                 sky, sky, sky, keys);
    const floret_result *r = render(scene, settings_of("path=single size=9x9"), LAYER(DEVELOPED));
    for (size_t i = 0; i < 3; i++)
        light[i] = decode_srgb(floats_of(r, FLORET_LAYER_DEVELOPED)[4 * pixel + i]);
}

TEST(grading_does_what_its_keys_say)
{
    static const double luminance[3] = {0.2126, 0.7152, 0.0722}; /* the weights of Rec. 709 */
    double light[3];
    graded("#ffffff", "film.contrast=2", 40, light); /* one stop over middle grey becomes two */
    CHECK_NEAR(light[1], 0.72, 1e-4);
    graded("#ff0000", "film.saturation=0", 40, light);
    CHECK_NEAR(light[2], 0.36 * luminance[0], 1e-4);
    graded("#ffffff", "film.vignette=2", 0, light);
    CHECK_NEAR(light[1], 0.36 * exp2(-2 * pow(4 / 4.5, 2)), 1e-4);
    graded("#ffffff", "film.white_balance=9000", 40, light);
    assert_true(light[0] > light[1] && light[1] > light[2]);
    CHECK_NEAR(dot(light, luminance), 0.36, 1e-4);
    graded("#ffffff", "film.tint=1", 40, light);
    CHECK_NEAR(light[0] / light[1], 2, 1e-3);
}

#define LOOKING_DOWN                                                                               \
    "camera.eye=0,0,1 camera.target=0,0,0 camera.up=0,1,0 colour.source=trap trace.detail=1000 "

/* The eye is one unit above a plane, so a ray's depth is one over the cosine of its angle. */
TEST(a_fisheyes_angle_grows_evenly_with_the_radius_and_its_corners_are_empty)
{
    floret_scene *scene = scene_of(
        "plane", LOOKING_DOWN "camera.projection=fisheye camera.fisheye_angle=150 film.bloom=0.2");
    const floret_result *r = render(scene, settings_of("size=41x31"), LAYER(DEPTH) | LAYER(LINEAR));
    for (size_t i = 0; i < pixel_count(r); i++) {
        size_t row = i / 41;
        double radius = hypot((double)(i % 41) - 20, (double)row - 15) / 15.5;
        double depth = floats_of(r, FLORET_LAYER_DEPTH)[i];
        if (radius <= 1)
            CHECK_NEAR(depth * cos(radius * 75 * M_PI / 180), 1, 1e-3);
        else
            assert_true(isinf(depth) && green(r, i) == 0);
    }
}

/* Both eyes see the same points of a plane that lies at the target. Half way there, their points
 * are half the eyes' separation apart, which at a target distance of two is 0.1. */
TEST(stereo_eyes_meet_at_the_target_and_part_before_it)
{
    floret_scene *scene =
        scene_of("plane", LOOKING_DOWN "camera.stereo=side-by-side camera.eye_separation=0.1");
    for (int trial = 0; trial < 4; trial++) {
        bool is_over_under = trial / 2;
        double target_distance = 1 + trial % 2; /* the plane is at the target, or half way to it */
        set_keys(scene, "camera.target=0,0,%g camera.stereo=%s", 1 - target_distance,
                 is_over_under ? "over-under" : "side-by-side");
        /* Each eye's image has 15 pixels a side, so the seam between them runs through cone blocks.
         */
        const floret_result *r = render(
            scene, settings_of(is_over_under ? "size=15x30" : "size=30x15"), LAYER(POSITION));
        const float *position = floats_of(r, FLORET_LAYER_POSITION);
        for (size_t i = 0; i < (size_t)15 * 15; i++) {
            size_t left = is_over_under ? i : i / 15 * 30 + i % 15,
                   right = left + (is_over_under ? 225 : 15);
            CHECK_NEAR(position[3 * right] - position[3 * left], 0.1 * (target_distance - 1), 1e-4);
            CHECK_NEAR(position[3 * right + 1], position[3 * left + 1], 1e-4);
        }
    }
}

/* A scene with the features that version 2 added. */
static const char everything[] =
    "'objects': [{'formula': 'box', 'material': 'wax', 'scale': 0.5, 'rotation': [0, 0, 20]}, "
    "{'formula': 'sphere', 'scale': 0.4, 'position': [0.3, -0.9, 0], 'material': 'glass'}], "
    "'materials': [{'name': 'glass', 'transmission': 1, 'roughness': 0.1, 'absorption': 1}, "
    "{'name': 'wax', 'translucency': 0.5, 'bump': 0.02, 'source': 'noise', 'emission_change': 1, "
    "'gradient': '#ff0000,#00ff00@0.3,#0000ff'}], "
    "'lights': [{'position': [0, 0.9, 0.5], 'radius': 0.1, 'strength': 1}, {'type': 'area'}], "
    "'fog': {'amount': 0.2, 'height': 1, 'noise': 0.5, 'mist': 0.1}, 'sky': {'daylight': true}, "
    "'ground': {'enabled': true, 'height': -0.5, 'shadow_catcher': true}, 'camera': {'eye': [2, "
    "-1, 1], 'stereo': 'side-by-side'}, "
    "'film': {'bloom': 0.3, 'bloom_size': 0.3, 'contrast': 1.2, 'vignette': 1}";

TEST(with_every_effect_tiles_and_regions_equal_the_whole_and_the_paths_agree)
{
    /* Lavapipe takes a minute to compile this scene. cli/fixtures.sh also cuts one like it. */
    if (!is_thorough()) skip();
    const uint32_t layers =
        LAYER(PICTURE) | LAYER(LINEAR) | LAYER(ALPHA) | LAYER(EMISSION) | LAYER(OBJECT);
    floret_scene *scene =
        scene_of_json(everything, "light.mode=path samples=3 film.denoise=filter");
    const floret_result *whole = render(scene, settings_of("path=two-pass size=110x70"), layers);
    assert_string_equal(warnings, "");
    const floret_result *tiled =
        render(scene, settings_of("path=two-pass size=110x70 tile=24"), layers);
    const floret_result *part =
        render(scene, settings_of("path=two-pass size=110x70 region=37,31,30,9"), layers);
    for (floret_layer layer = 0; floret_layer_describe(layer); layer++) {
        if (!(layers & FLORET_LAYER_BIT(layer))) continue;
        assert_true(same_layer(whole, tiled, layer));
        check_part_of(whole, part, layer);
    }

    const floret_result *persistent =
        render(scene, settings_of("path=persistent size=110x70"), layers);
    assert_true(psnr(whole, persistent) > 45);
    double emission = 0, difference = 0;
    for (size_t i = 0; i < 3 * pixel_count(whole); i++) {
        emission += floats_of(whole, FLORET_LAYER_EMISSION)[i];
        difference += fabsf(floats_of(whole, FLORET_LAYER_EMISSION)[i] -
                            floats_of(persistent, FLORET_LAYER_EMISSION)[i]);
    }
    assert_true(emission > 100 && difference < 1e-3 * emission);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bloom_conserves_energy_also_at_the_edge_of_the_image),
        cmocka_unit_test(bloom_looks_the_same_at_every_size_and_live),
        cmocka_unit_test(grading_does_what_its_keys_say),
        cmocka_unit_test(a_fisheyes_angle_grows_evenly_with_the_radius_and_its_corners_are_empty),
        cmocka_unit_test(stereo_eyes_meet_at_the_target_and_part_before_it),
        cmocka_unit_test(with_every_effect_tiles_and_regions_equal_the_whole_and_the_paths_agree),
    };
    return RUN_GPU_TESTS(tests);
}
