/* Lights, materials, lenses and projections, against what optics says of them. */
#include "gpu.h"

#define WHITE "colour.gradient=white light.sun_colour=#ffffff "
#define FURNACE WHITE WHITE_SKY "light.mode=path "
#define MATT_IN_THE_DARK WHITE "material.specular=0 light.sky_strength=0 light.occlusion=false "

/* Returns the mean green of the pixels that the object covers wholly. */
static double mean_on_object(const floret_result *r)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        if (floats_of(r, FLORET_LAYER_ALPHA)[i] < 1) continue;
        sum += green(r, i);
        count++;
    }
    assert_true(count > 20);
    return sum / count;
}

static double even_light(double across, double down)
{
    (void)across, (void)down;
    return 1;
}

/* The white furnace test. A surface that neither loses nor makes energy has the radiance of the
 * even sky around it, which is one, whatever its shape and its BSDF. */
TEST(a_white_object_vanishes_in_a_white_furnace)
{
    static const char *const materials[] = {"material.specular=0", "material.specular=0.04",
                                            "material.metalness=1 material.roughness=0.9",
                                            "material.reflection=0.5 material.roughness=0"};
    uint32_t layers = LAYER(LINEAR) | LAYER(ALPHA);
    for (size_t m = 0; m < LENGTH(materials); m++) {
        const floret_result *r = render(scene_of("sphere", FURNACE "samples=16 %s", materials[m]),
                                        settings_of("size=64x64"), layers);
        for (size_t i = 0; i < pixel_count(r); i++)
            CHECK_NEAR(green(r, i), 1, 0.01);
    }
    floret_scene *hollow =
        scene_of("menger", FURNACE "samples=64 params.iterations=1 light.bounces=40");
    CHECK_NEAR(mean_on_object(render(hollow, settings_of("size=64x64"), layers)), 1, 0.01);
    assert_string_equal(warnings, "");

    write_panorama("even.hdr", 8, even_light);
    floret_scene *lit = scene_of("sphere", FURNACE "samples=64 sky.environment=even.hdr");
    CHECK_NEAR(mean_on_object(render(lit, settings_of("size=32x32"), layers)), 1, 0.01);
    CHECK_NEAR(mean_on_object(render(lit, settings_of("size=32x32 path=persistent"), layers)), 1,
               0.01);
    OK(floret_scene_set(hollow, "film.denoise", "filter", &err));
    CHECK_NEAR(mean_on_object(render(hollow, settings_of("size=64x64"), layers)), 1, 0.01);
}

/* A small bright patch, 45 degrees up and a quarter turn to the right of the image's middle. */
static double patch_of_light(double across, double down)
{
    return fabs(across - 0.75) < 1 / 128.0 && fabs(down - 0.25) < 1 / 64.0 ? 256 : 0;
}

/* Checks that a white ball's radiance is irradiance * cosine / pi, away from its outline and from
 * the edge of its shadow. `tolerance` is a share of the brightest value. */
static void check_lambert(const floret_scene *scene, const double to_light[3], double irradiance,
                          double tolerance)
{
    const floret_result *r =
        render(scene, settings_of("size=48x48"), LAYER(LINEAR) | LAYER(NORMAL) | LAYER(ALPHA));
    size_t checked = 0;
    for (size_t i = 0; i < pixel_count(r); i++) {
        const float *n = floats_of(r, FLORET_LAYER_NORMAL) + 3 * i;
        double eye[3], direction[3], normal[3] = {n[0], n[1], n[2]};
        pixel_ray(scene, r, i, eye, direction);
        if (dot(normal, direction) > -0.6 || fabs(dot(normal, to_light)) < 0.2) continue;
        double peak = irradiance / M_PI;
        CHECK_NEAR(green(r, i), peak * fmax(dot(normal, to_light), 0), tolerance * peak);
        checked++;
    }
    assert_true(checked > 100);
}

/* The lamp's irradiance is its strength over its squared distance of 500000. The patch's is its
 * radiance times its solid angle. */
TEST(a_sphere_follows_lamberts_law_under_the_sun_a_far_lamp_and_an_environment)
{
    write_panorama("patch.hdr", 128, patch_of_light);
    const double to_light[3] = {0, -M_SQRT1_2, M_SQRT1_2};
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        const char *common = MATT_IN_THE_DARK "samples=64 light.sun_strength=0";
        check_lambert(scene_of("sphere",
                               "%s light.mode=%s light.sun_strength=2 light.sun_direction=0,-1,1",
                               common, light_modes[m]),
                      to_light, 2, 0.01);
        check_lambert(scene_of("sphere",
                               "%s light.mode=%s lamp2.position=0,-500,500 lamp2.strength=1e6",
                               common, light_modes[m]),
                      to_light, 2, 0.01);
        double solid_angle = pow(M_PI / 32, 2) * M_SQRT1_2;
        check_lambert(
            scene_of("sphere",
                     "%s light.mode=%s sky.environment=patch.hdr light.sky_strength=1 samples=512",
                     common, light_modes[m]),
            to_light, 256 * solid_angle, 0.04);
    }
}

/* The lamp is one unit above the ground. The cosine there is one over the distance, so the light
 * falls with the cube of the distance. */
TEST(a_lamp_falls_off_with_the_square_of_its_distance_over_the_ground)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        const floret_result *r = render(
            scene_of(
                "sphere",
                MATT_IN_THE_DARK
                "light.mode=%s light.sun_strength=0 light.bounces=0 "
                "ground.enabled=true ground.height=20 ground.colour=#ffffff camera.eye=0,-1,23 "
                "camera.target=0,0,20 lamp1.position=0,0,21 lamp1.strength=3",
                light_modes[m]),
            settings_of("size=32x32"), LAYER(LINEAR) | LAYER(POSITION));
        for (size_t i = 0; i < pixel_count(r); i++) {
            const float *p = floats_of(r, FLORET_LAYER_POSITION) + 3 * i;
            CHECK_NEAR(p[2], 20, 1e-4);
            CHECK_NEAR(green(r, i), 3 / M_PI * pow(1 + p[0] * p[0] + p[1] * p[1], -1.5), 1e-3);
        }
    }
}

/* The sky is white above the horizon and fades to black below it. `rise` is the z of the reflected
 * ray. */
TEST(a_mirror_shows_the_sky_where_reflection_puts_it)
{
    for (size_t m = 0; m < LENGTH(light_modes); m++) {
        floret_scene *scene = scene_of(
            "sphere",
            WHITE "light.mode=%s material.metalness=1 material.roughness=0 "
                  "light.sun_strength=0 sky.zenith=#ffffff sky.horizon=#ffffff sky.ground=#000000",
            light_modes[m]);
        const floret_result *r =
            render(scene, settings_of("size=48x48"), LAYER(LINEAR) | LAYER(NORMAL));
        size_t rising = 0, falling = 0;
        for (size_t i = 0; i < pixel_count(r); i++) {
            const float *n = floats_of(r, FLORET_LAYER_NORMAL) + 3 * i;
            double eye[3], direction[3], normal[3] = {n[0], n[1], n[2]};
            pixel_ray(scene, r, i, eye, direction);
            double facing = dot(normal, direction), rise = direction[2] - 2 * facing * normal[2];
            if (facing >= -0.3 || fabs(rise) <= 0.3) continue;
            CHECK_NEAR(green(r, i), rise > 0, rise > 0 ? 0.01 : 0.35);
            rising += rise > 0;
            falling += rise < 0;
        }
        assert_true(rising > 20 && falling > 20);
    }
}

/* Returns the mean squared distance of the coverage from the middle of a square image, in
 * pixels. */
static double spread(const floret_result *r)
{
    double sum = 0, weights = 0, middle = (r->settings->width - 1) / 2.0;
    for (size_t y = 0, i = 0; y < r->settings->height; y++) {
        for (size_t x = 0; x < r->settings->width; x++, i++) {
            double alpha = floats_of(r, FLORET_LAYER_ALPHA)[i];
            sum += alpha * (pow((double)x - middle, 2) + pow((double)y - middle, 2));
            weights += alpha;
        }
    }
    return sum / weights;
}

/* A far ball stands for the point, and the lens is focused before it, on it and behind it. The
 * lens's radius is the aperture times the distance of the focus. */
TEST(a_points_blur_is_that_of_a_thin_lens)
{
    static const double focus[] = {100, 200, 400}, distance = 200, aperture = 0.03;
    const char *point =
        "camera.eye=200,0,0 camera.fov=4.8 samples=512 trace.detail=20 trace.far=1000";
    floret_settings s = settings_of("size=48x48"); /* The widest blur has a radius of 21 pixels. */
    double sharp = spread(render(scene_of("sphere", "%s", point), s, LAYER(ALPHA)));
    for (size_t i = 0; i < LENGTH(focus); i++) {
        floret_scene *scene = scene_of("sphere", "%s camera.aperture=%g camera.focus=%g", point,
                                       aperture, focus[i] / distance);
        const floret_result *r = render(scene, s, LAYER(ALPHA));
        double angle = aperture * focus[i] * fabs(1 / distance - 1 / focus[i]);
        double radius = angle / (2 * half_pixel(scene, r));
        /* Blurring by a disc adds half its squared radius to the spread. */
        CHECK_NEAR(spread(r) - sharp, radius * radius / 2, 0.02 * radius * radius + 0.05);
    }
}

/* The eye is two units from the centre of the unit ball. `off` is the squared distance of an
 * orthographic ray from the axis, and `cosine` is that of a panoramic ray's angle to it. */
TEST(each_projection_gives_a_sphere_its_known_outline)
{
    static const char *const paths[] = {"single", "lds", "auto"};
    for (size_t p = 0; p < LENGTH(paths); p++) {
        const floret_result *flat = render(
            scene_of(
                "sphere",
                "camera.projection=orthographic camera.eye=2,0,0 camera.fov=90 trace.detail=50"),
            settings_of("size=64x64 path=%s", paths[p]), LAYER(DEPTH));
        const floret_result *round =
            render(scene_of("sphere",
                            "camera.projection=equirectangular camera.eye=2,0,0 trace.detail=50"),
                   settings_of("size=64x64 path=%s", paths[p]), LAYER(DEPTH));
        for (size_t row = 0, i = 0; row < 64; row++) {
            for (size_t column = 0; column < 64; column++, i++) {
                double x = ((double)column - 31.5) / 32, y = ((double)row - 31.5) / 32;
                double off = 4 * (x * x + y * y), cosine = cos(M_PI * x) * cos(M_PI / 2 * y);
                float depth = floats_of(flat, FLORET_LAYER_DEPTH)[i];
                if (off < 0.95) CHECK_NEAR(depth, 2 - sqrt(1 - off), 0.005);
                if (off > 1.01) assert_true(isinf(depth));
                depth = floats_of(round, FLORET_LAYER_DEPTH)[i];
                if (cosine > 0.88)
                    CHECK_NEAR(depth, 2 * cosine - sqrt(4 * cosine * cosine - 3), 0.005);
                if (cosine < 0.86) assert_true(isinf(depth));
            }
        }
    }
}

TEST(glow_and_shafts_look_the_same_on_every_path_and_at_any_size)
{
    static const char *const rivals[] = {"lds", "fragment", "auto"};
    floret_scene *scene =
        scene_of("sphere", "glow.strength=1 glow.size=0.03 fog.shafts=1 light.sky_strength=0");
    uint32_t layers = LAYER(PICTURE) | LAYER(LINEAR);
    const floret_result *single = render(scene, settings_of("size=96x96 path=single"), layers);
    for (size_t i = 0; i < LENGTH(rivals); i++)
        assert_true(
            psnr(single, render(scene, settings_of("size=96x96 path=%s", rivals[i]), layers)) > 40);
    const floret_result *large = render(scene, settings_of("size=288x288"), layers);
    size_t halo = 48 * 96 + 17; /* a pixel in the glow, just left of the ball */
    assert_true(green(single, halo) > 1.5 * green(single, halo - 16));
    CHECK_NEAR(green(large, (3 * 48 + 1) * 288 + 3 * 17 + 1) / green(single, halo), 1, 0.05);
}

TEST(shafts_are_as_bright_in_a_path_traced_picture_as_in_direct_light)
{
    /* A black object in the dark shows only the air, which the two sample in different ways. */
    const floret_result *r[LENGTH(light_modes)];
    for (size_t m = 0; m < LENGTH(light_modes); m++)
        r[m] =
            render(scene_of("menger",
                            MATT_IN_THE_DARK "colour.gradient=#000000,#000000 params.iterations=1 "
                                             "fog.shafts=1 samples=128 light.mode=%s",
                            light_modes[m]),
                   settings_of("size=32x24"), LAYER(LINEAR));
    double brightest = 0, darkest = INFINITY;
    for (size_t i = 0; i < pixel_count(r[0]); i++) {
        CHECK_NEAR(green(r[1], i) / green(r[0], i), 1, 0.04);
        brightest = fmax(brightest, green(r[0], i));
        darkest = fmin(darkest, green(r[0], i));
    }
    assert_true(brightest > 2 * darkest);
}

TEST(a_missing_or_broken_environment_is_a_clear_error)
{
    floret_scene *scene = plain_scene("sphere");
    CHECK_REFUSED(floret_scene_set(scene, "sky.environment", "none.hdr", &err), "none.hdr");
    static const char *const broken[][2] = {
        {"not an image", "expected a Radiance"},
        {"v/1\x01\x02", "damaged"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 32\n\x02\x02", "cut short"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 99999 +X 99999\n", "limit"}};
    for (size_t i = 0; i < LENGTH(broken); i++) {
        write_text("broken.hdr", broken[i][0]);
        CHECK_REFUSED(floret_scene_set(scene, "sky.environment", "broken.hdr", &err), broken[i][1]);
        CHECK_CONTAINS(err.message, "sky.environment: broken.hdr");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_white_object_vanishes_in_a_white_furnace),
        cmocka_unit_test(a_sphere_follows_lamberts_law_under_the_sun_a_far_lamp_and_an_environment),
        cmocka_unit_test(a_lamp_falls_off_with_the_square_of_its_distance_over_the_ground),
        cmocka_unit_test(a_mirror_shows_the_sky_where_reflection_puts_it),
        cmocka_unit_test(a_points_blur_is_that_of_a_thin_lens),
        cmocka_unit_test(each_projection_gives_a_sphere_its_known_outline),
        cmocka_unit_test(glow_and_shafts_look_the_same_on_every_path_and_at_any_size),
        cmocka_unit_test(shafts_are_as_bright_in_a_path_traced_picture_as_in_direct_light),
        cmocka_unit_test(a_missing_or_broken_environment_is_a_clear_error),
    };
    return RUN_GPU_TESTS(tests);
}
