/* Keys of the camera, the march, the light, the fog and the film, each on a sphere or a plane where
 * its effect is known. Cases that differ only in values share a shader. */
#include "gpu.h"

#define MATT "colour.gradient=white material.specular=0 light.occlusion=false "
#define BLACK_SKY "sky.zenith=#000000 sky.horizon=#000000 sky.ground=#000000 "
/* Straight down at the plane z = 0, from a height of two. */
#define FROM_ABOVE "camera.eye=0,0,2 camera.target=0,0,0 camera.up=0,1,0 "

static const floret_result *draw(const floret_scene *scene, const char *size, uint32_t layers)
{
    return render(scene, settings_of("size=%s path=single shortcuts=none", size), layers);
}

static double middle_depth(const floret_scene *scene)
{
    return floats_of(draw(scene, "1x1", LAYER(DEPTH)), FLORET_LAYER_DEPTH)[0];
}

static double middle_light(const floret_scene *scene)
{
    return middle_green(draw(scene, "1x1", LAYER(LINEAR)));
}

/* ---- The camera ---- */

TEST(a_mirrored_camera_swaps_left_and_right)
{
    enum { WIDTH = 24 };
    static const char *const projections[] = {"perspective", "fisheye"};
    for (size_t p = 0; p < LENGTH(projections); p++) {
        floret_scene *scene = scene_of("sphere",
                                       "camera.eye=0,-2,0 camera.target=1,0,0.5 camera.roll=20 "
                                       "trace.detail=20 camera.projection=%s",
                                       projections[p]);
        const floret_result *plain = draw(scene, "24x16", LAYER(DEPTH));
        set_keys(scene, "camera.mirror=true");
        const floret_result *mirrored = draw(scene, "24x16", LAYER(DEPTH));
        assert_false(same_layer(plain, mirrored, FLORET_LAYER_DEPTH));
        for (size_t i = 0; i < pixel_count(plain); i++) {
            size_t opposite = i - i % WIDTH + (WIDTH - 1 - i % WIDTH);
            /* Reciprocals are compared, so that two misses are equal. */
            CHECK_NEAR(1 / floats_of(mirrored, FLORET_LAYER_DEPTH)[opposite],
                       1 / floats_of(plain, FLORET_LAYER_DEPTH)[i], 1e-4);
        }
    }
}

/* The circle has a half angle of 40 degrees, and a ray's depth is the eye's height over its
 * cosine. */
TEST(a_fisheye_that_is_not_cropped_goes_on_beyond_its_circle)
{
    floret_scene *scene = scene_of("plane", FROM_ABOVE "camera.projection=fisheye "
                                                       "camera.fisheye_angle=80 trace.detail=1000");
    const floret_result *cropped = draw(scene, "16x16", LAYER(DEPTH));
    set_keys(scene, "camera.fisheye_crop=false");
    const floret_result *whole = draw(scene, "16x16", LAYER(DEPTH));
    for (int y = 0, i = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++, i++) {
            double radii = hypot(x - 7.5, y - 7.5) / 8;
            float depth = floats_of(whole, FLORET_LAYER_DEPTH)[i];
            CHECK_NEAR(depth, 2 / cos(radii * 40 * M_PI / 180), 0.002);
            assert_true(floats_of(cropped, FLORET_LAYER_DEPTH)[i] ==
                        (radii > 1 ? INFINITY : depth));
        }
    }
}

/* The eye is five above a plane. The target is only 0.01 away, and the focus and the fog are
 * measured by that distance. */
#define TARGET_TO_FIND                                                                             \
    "'formula': 'plane', 'camera': {'eye': [1, 2, 5], 'target': [1, 2, 4.99], 'up': [0, 1, 0], "   \
    "'fov': 50, 'aperture': 0.01, 'focus': 300, 'find_target': true}, "                            \
    "'fog': {'amount': 0.002, 'shafts': 0.001}"

TEST(a_found_target_lies_at_the_median_depth_and_focus_and_fog_stay_where_they_were)
{
    floret_scene *scene = scene_of_json(TARGET_TO_FIND, "");
    assert_true(floret_scene_needs_framing(scene));
    OK(floret_frame_scene(renderer, scene, &err));
    assert_false(floret_scene_needs_framing(scene));
    floret_camera view;
    OK(floret_scene_camera(scene, &view, &err));
    /* The nearer half of the rays fill a circle with half the area of the 4:3 picture. */
    double slope_squared = 2 * (4 / 3.0) * pow(view.tan_half_fov, 2) / M_PI;
    double distance = view.target_distance;
    CHECK_NEAR(distance, 5 * sqrt(1 + slope_squared), 0.015);
    for (int i = 0; i < 3; i++) {
        CHECK_NEAR(view.eye[i], ((double[]){1, 2, 5})[i], 0);
        CHECK_NEAR(key_number(scene, "camera.target", i), view.eye[i] - (i == 2) * distance, 1e-12);
    }
    CHECK_NEAR(key_number(scene, "camera.focus", 0) * distance, 3, 1e-9);
    CHECK_NEAR(key_number(scene, "fog.amount", 0) / distance, 0.2, 1e-9);
    CHECK_NEAR(key_number(scene, "fog.shafts", 0) / distance, 0.1, 1e-9);
}

TEST(the_targets_of_keyframes_move_alike_and_a_view_of_nothing_stays)
{
    floret_scene *scene = scene_of_json(
        TARGET_TO_FIND
        ", 'animation': {'keys': ["
        "{'time': 0, 'set': {'camera.eye': [1, 2, 5], 'camera.target': [1, 2, 4.99]}}, "
        "{'time': 1, 'set': {'camera.eye': [0, 0, 3], 'camera.target': [0.02, 0, 3]}}]}",
        "");
    OK(floret_frame_scene(renderer, scene, &err));
    double distance = 5 - key_number(scene, "camera.target", 2);
    assert_true(distance > 5);
    set_keys(scene, "time=1");
    CHECK_NEAR(key_number(scene, "camera.target", 0), 2 * distance, 1e-9);
    CHECK_NEAR(key_number(scene, "camera.target", 2), 3, 1e-9);

    scene = scene_of_json(TARGET_TO_FIND, "camera.target=1,2,6");
    OK(floret_frame_scene(renderer, scene, &err));
    assert_false(floret_scene_needs_framing(scene));
    assert_true(key_number(scene, "camera.target", 2) == 6 &&
                key_number(scene, "camera.focus", 0) == 300);
}

/* ---- The march ---- */

/* A ray straight down stops one threshold above the plane. The length of one step is step_scale *
 * (estimate - step_margin * threshold). */
TEST(a_fixed_threshold_holds_near_and_far_and_a_margin_shortens_only_the_steps)
{
    floret_scene *scene = scene_of("plane", FROM_ABOVE "trace.threshold=0.1 trace.step_margin=0.5");
    CHECK_NEAR(middle_depth(scene), 1.9, 1e-5);
    set_keys(scene, "camera.eye=0,0,50");
    CHECK_NEAR(middle_depth(scene), 49.9, 1e-4);
    /* A ray that runs out of steps counts as a hit, where it stands. */
    set_keys(scene, "trace.max_steps=1");
    CHECK_NEAR(middle_depth(scene), 49.95, 1e-4);
    set_keys(scene, "trace.step_scale=0.5 trace.step_margin=0.8");
    CHECK_NEAR(middle_depth(scene), 0.5 * 49.92, 1e-4);
}

TEST(a_hollow_object_is_open_within)
{
    floret_scene *scene = scene_of_json(
        "'objects': [{'name': 'ball', 'formula': 'sphere', 'scale': 2}]", "camera.eye=0,0.5,0");
    CHECK_NEAR(estimate_at_eye(scene), -1.5, 1e-6);
    set_keys(scene, "objects.ball.hollow=true");
    CHECK_NEAR(estimate_at_eye(scene), 1.5, 1e-6);
    set_keys(scene, "camera.eye=0,3,0");
    CHECK_NEAR(estimate_at_eye(scene), 1, 1e-6);
}

/* The estimate at z = 0 gives the height of the waves there. Waves that are four times the size
 * must be four times as high at four times the place. */
TEST(a_swell_lies_about_its_level_and_scales_with_its_wave_size)
{
    floret_scene *small = scene_of_json("'formula': 'swell'", "params.wave_size=0.5 time=0.7");
    floret_scene *large = scene_of_json("'formula': 'swell'", "params.wave_size=2 time=0.7");
    /* Each octave has two waves, and is 1.872 times lower than the one before. */
    double limit = 0.5 * 0.2 * 2 / (1 - 1 / 1.872), lowest = 0, highest = 0;
    for (int i = 0; i < 40; i++) {
        double x = random_between(-60, 60), y = random_between(-60, 60);
        set_keys(small, "camera.eye=%.4f,%.4f,0", x, y);
        double level = estimate_at_eye(small);
        lowest = fmin(lowest, level);
        highest = fmax(highest, level);
        set_keys(large, "camera.eye=%.17g,%.17g,1", 4 * key_number(small, "camera.eye", 0),
                 4 * key_number(small, "camera.eye", 1));
        CHECK_NEAR(estimate_at_eye(large), 1 + 4 * level, 1e-3);
    }
    assert_true(lowest > -limit);
    assert_true(lowest < -limit / 4);
    assert_true(highest > limit / 4);
    assert_true(highest < limit);
    set_keys(small, "camera.eye=3,4,2");
    CHECK_NEAR(estimate_at_eye(small), 2, 0);
}

/* ---- Light and colour ---- */

TEST(a_fading_shadow_lightens_with_the_distance_of_what_casts_it)
{
    /* The camera is four away from a point of the ground that lies two beneath the ball. */
    floret_scene *scene =
        scene_of("sphere", MATT BLACK_SKY "ground.enabled=true ground.height=-3 trace.detail=1e4 "
                                          "camera.eye=3.2,0,-0.6 camera.target=0,0,-3 "
                                          "light.sun_direction=0,0,1 light.shadow_fade=true "
                                          "light.shadows=false");
    double sunlit = middle_light(scene);
    assert_true(sunlit > 0.1);
    /* Each pair is a reach, and the share of the sunlight that then passes the ball. */
    static const double shares[][2] = {{100, 0}, {2, 0.15}, {1, 0.5}, {2 / 3.0, 0.85}, {0.4, 1}};
    for (size_t i = 0; i < LENGTH(shares); i++) {
        set_keys(scene, "light.shadows=true light.shadow_reach=%g", shares[i][0]);
        CHECK_NEAR(middle_light(scene) / sunlit, shares[i][1], 0.02);
    }
}

/* A white ball under a white sky. These keys are all away from their defaults, so that the three
 * tests below share a shader. */
static floret_scene *lit_ball(const char *keys)
{
    return scene_of(
        "sphere", MATT WHITE_SKY "light.sky_light=0.25 film.tone_map=tanh film.gamma=1.6 %s", keys);
}

static const uint32_t ball_layers = LAYER(LINEAR) | LAYER(NORMAL) | LAYER(DEPTH) | LAYER(DEVELOPED);

TEST(surfaces_get_a_share_of_the_sky_and_an_ambient_light_that_the_camera_does_not_see)
{
    const floret_result *r =
        draw(lit_ball("light.ambient=2 light.ambient_above=#ff00ff light.ambient_below=#00ff00 "
                      "camera.eye=0,-3,0"),
             "16x16", ball_layers);
    size_t hits = 0;
    /* A surface has a quarter of the sky, and an ambient light that turns from green to magenta as
     * its normal rises. */
    for (size_t i = 0; i < pixel_count(r); i++) {
        bool is_hit = isfinite(floats_of(r, FLORET_LAYER_DEPTH)[i]);
        double rise = floats_of(r, FLORET_LAYER_NORMAL)[3 * i + 2];
        CHECK_NEAR(floats_of(r, FLORET_LAYER_LINEAR)[3 * i], is_hit ? 0.25 + 1 + rise : 1, 0.005);
        CHECK_NEAR(green(r, i), is_hit ? 0.25 + 1 - rise : 1, 0.005);
        hits += is_hit;
    }
    assert_true(hits > 50 && hits < 200);
}

#define SKY_ALONE "sky.horizon=#000000 camera.eye=0,5,0 camera.target=0,6,0 camera.fov=120 "

TEST(the_horizons_width_shapes_the_blend_of_the_sky)
{
    static const double widths[] = {0.05, 1000};
    for (size_t w = 0; w < LENGTH(widths); w++) {
        floret_scene *scene = lit_ball(SKY_ALONE);
        set_keys(scene, "sky.horizon_width=%g", widths[w]);
        const floret_result *r = draw(scene, "1x16", ball_layers);
        for (size_t i = 0; i < pixel_count(r); i++) {
            double eye[3], direction[3];
            pixel_ray(scene, r, i, eye, direction);
            double height = fabs(direction[2]);
            CHECK_NEAR(green(r, i), height * (1 + widths[w]) / (height + widths[w]), 1e-3);
        }
    }
}

TEST(the_tanh_tone_map_comes_before_the_srgb_curve_and_gamma_after_it)
{
    static const double exposures[] = {0, 2, 40};
    for (size_t e = 0; e < LENGTH(exposures); e++) {
        floret_scene *scene = lit_ball(SKY_ALONE "sky.horizon_width=1000");
        set_keys(scene, "film.exposure=%g", exposures[e]);
        const floret_result *r = draw(scene, "1x15", ball_layers);
        for (size_t i = 0; i < pixel_count(r); i++)
            CHECK_NEAR(floats_of(r, FLORET_LAYER_DEVELOPED)[4 * i + 1],
                       pow(encode_srgb(tanh(exp2(exposures[e]) * green(r, i))), 1 / 1.6), 1e-3);
    }
}

TEST(a_sequences_colour_can_come_from_a_longer_orbit)
{
    /* The sum starts at one, and it and the radius gain one in each pass. */
    write_text("count.glsl",
               "void apply(inout floret_orbit orbit) { orbit.w++; floret_state.colour++; }");
    floret_scene *scene =
        scene_of_json("'formula': {'sequence': [{'step': 'count.glsl', 'passes': 0}, 'plane']}",
                      MATT WHITE_SKY FROM_ABOVE
                      "colour.gradient=#000000,#ffffff colour.source=trap trace.detail=1e4 "
                      "params.iterations=3 params.trap_weight=0 params.sum_weight=0.01");
    CHECK_NEAR(middle_light(scene), 0.04, 0.003);
    set_keys(scene, "params.colour_iterations=49");
    CHECK_NEAR(middle_light(scene), 0.5, 0.003);
    set_keys(scene, "params.colour_bailout=19.5");
    CHECK_NEAR(middle_light(scene), 0.21, 0.003);
    set_keys(scene, "params.colour_step=0.25");
    CHECK_NEAR(middle_light(scene), 0.25, 0.003);
}

TEST(a_gradient_that_repeats_starts_again_instead_of_running_back)
{
    /* The tint is a key of version 2, as is colour.repeat, so both pictures have one shader. */
    floret_scene *scene = scene_of("plane", MATT WHITE_SKY FROM_ABOVE
                                   "colour.gradient=#000000,#ffffff material.colour=#00ff00 "
                                   "colour.source=position colour.axis=1,0,0 trace.detail=1e4");
    static const double places[][3] = {
        /* x, its colour if the gradient runs back, and if it repeats */
        {0.25, 0.25, 0.25},
        {1.25, 0.75, 0.25},
        {2.75, 0.75, 0.75},
        {-0.25, 0.25, 0.75}};
    for (size_t i = 0; i < LENGTH(places); i++) {
        set_keys(scene, "camera.eye=%g,0,2 camera.target=%g,0,0 colour.repeat=false", places[i][0],
                 places[i][0]);
        CHECK_NEAR(middle_light(scene), places[i][1], 0.005);
        set_keys(scene, "colour.repeat=true");
        CHECK_NEAR(middle_light(scene), places[i][2], 0.005);
    }
}

/* ---- Fog, which shines white before a black world ---- */

#define UNLIT MATT BLACK_SKY "light.sun_strength=0 trace.detail=1e4 "

TEST(fog_with_a_colour_ends_at_its_reach)
{
    floret_scene *scene = scene_of("plane", UNLIT FROM_ABOVE "fog.amount=1 fog.colour=#ffffff");
    CHECK_NEAR(middle_light(scene), 1 - exp(-1), 1e-3);
    set_keys(scene, "fog.reach=0.5");
    CHECK_NEAR(middle_light(scene), 1 - exp(-0.25), 1e-3);
    set_keys(scene, "fog.reach=6");
    CHECK_NEAR(middle_light(scene), 1 - exp(-1), 1e-3);
    set_keys(scene, "camera.target=0,0,4"); /* at the sky */
    CHECK_NEAR(middle_light(scene), 1 - exp(-3), 1e-3);
}

/* The surface fog's three colours are red, green and blue, so each channel shows one colour's
 * share. */
#define RAINBOW                                                                                    \
    "surface_fog.first=#ff0000 surface_fog.second=#00ff00 surface_fog.third=#0000ff "              \
    "surface_fog.brightness=2 "

static void check_rainbow(const floret_scene *scene, double optical_depth, const double shares[3])
{
    const float *light = floats_of(draw(scene, "1x1", LAYER(LINEAR)), FLORET_LAYER_LINEAR);
    for (int i = 0; i < 3; i++)
        CHECK_NEAR(light[i], 2 * (1 - exp(-optical_depth)) * shares[i], 0.003);
}

TEST(surface_fog_thins_and_changes_colour_with_the_distance_from_the_surface)
{
    /* A level ray stays at one height, here the one at which the fog is half as dense. */
    floret_scene *scene = scene_of(
        "plane", UNLIT RAINBOW "camera.eye=0,0,2 camera.target=1,0,2 trace.far=10 "
                               "surface_fog.amount=0.5 surface_fog.size=2 surface_fog.spans=1e6,1");
    double densest = 0.5 / (2 * M_PI_2);
    check_rainbow(scene, 10 * densest / 2, (double[]){1, 0, 0});
    set_keys(scene, "surface_fog.spans=8,1e6");
    check_rainbow(scene, 10 * densest / 2, (double[]){0.75, 0.25, 0});
    set_keys(scene, "camera.eye=0,0,4 camera.target=1,0,4 surface_fog.spans=1,16");
    check_rainbow(scene, 10 * densest / 5, (double[]){0, 0.75, 0.25});

    /* Straight down, it adds up to its amount. The march takes the density at the thin end of each
     * stride, and so finds somewhat less. */
    set_keys(scene, FROM_ABOVE "surface_fog.size=0.2 surface_fog.first=#ffffff "
                               "surface_fog.third=#ffffff surface_fog.brightness=1");
    double share = -log(1 - middle_light(scene)) / (0.5 * atan(2 / 0.2) / M_PI_2);
    CHECK(share > 0.7 && share < 1.02, "it finds %g of the optical depth", share);
}

TEST(surface_fog_by_iterations_grows_with_the_square_of_those_beyond_its_size)
{
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { for (int i = 0; i < 5; i++) p.x++; return p.z; }",
        UNLIT RAINBOW FROM_ABOVE "surface_fog.source=iterations surface_fog.amount=0.1 "
                                 "surface_fog.size=3 surface_fog.spans=8,1");
    check_rainbow(scene, 2 * 0.1 * 4, (double[]){0.75, 0.25, 0});
    set_keys(scene, "surface_fog.size=2 surface_fog.spans=2,4");
    check_rainbow(scene, 2 * 0.1 * 9, (double[]){0, 0.75, 0.25});
    set_keys(scene, "surface_fog.size=6");
    check_rainbow(scene, 0, (double[]){0, 0, 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_camera_swaps_left_and_right),
        cmocka_unit_test(a_fisheye_that_is_not_cropped_goes_on_beyond_its_circle),
        cmocka_unit_test(
            a_found_target_lies_at_the_median_depth_and_focus_and_fog_stay_where_they_were),
        cmocka_unit_test(the_targets_of_keyframes_move_alike_and_a_view_of_nothing_stays),
        cmocka_unit_test(a_fixed_threshold_holds_near_and_far_and_a_margin_shortens_only_the_steps),
        cmocka_unit_test(a_hollow_object_is_open_within),
        cmocka_unit_test(a_swell_lies_about_its_level_and_scales_with_its_wave_size),
        cmocka_unit_test(a_fading_shadow_lightens_with_the_distance_of_what_casts_it),
        cmocka_unit_test(
            surfaces_get_a_share_of_the_sky_and_an_ambient_light_that_the_camera_does_not_see),
        cmocka_unit_test(the_horizons_width_shapes_the_blend_of_the_sky),
        cmocka_unit_test(the_tanh_tone_map_comes_before_the_srgb_curve_and_gamma_after_it),
        cmocka_unit_test(a_sequences_colour_can_come_from_a_longer_orbit),
        cmocka_unit_test(a_gradient_that_repeats_starts_again_instead_of_running_back),
        cmocka_unit_test(fog_with_a_colour_ends_at_its_reach),
        cmocka_unit_test(surface_fog_thins_and_changes_colour_with_the_distance_from_the_surface),
        cmocka_unit_test(surface_fog_by_iterations_grows_with_the_square_of_those_beyond_its_size),
    };
    return RUN_GPU_TESTS(tests);
}
