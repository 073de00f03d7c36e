/* The denoiser of film.denoise=filter. The truth is a render of the same scene with many samples.
 */
#include "gpu.h"

#define HOLLOWS "params.iterations=2 light.mode=path camera.fov=30 film.dither=false "
#define FILTER "film.denoise=filter "

static const uint32_t light = LAYER(PICTURE) | LAYER(LINEAR);

/* Renders a close view of a path-traced sponge, whose hollows are noisy. */
static const floret_result *hollows(const char *keys, int samples)
{
    return render(scene_of("menger", HOLLOWS "samples=%d %s", samples, keys),
                  settings_of("size=64x48"), light);
}

static double mean_light(const floret_result *r)
{
    double sum = 0;
    for (size_t i = 0; i < 3 * pixel_count(r); i++)
        sum += floats_of(r, FLORET_LAYER_LINEAR)[i];
    return sum / (3.0 * (double)pixel_count(r));
}

TEST(the_filter_gains_much_at_few_samples_and_fades_out_at_many)
{
    const floret_result *converged = hollows("", 1024);
    const floret_result *few = hollows("", 8), *few_filtered = hollows(FILTER, 8);
    CHECK(psnr(converged, few_filtered) > psnr(converged, few) + 2, "%g dB from %g",
          psnr(converged, few_filtered), psnr(converged, few));
    CHECK_NEAR(mean_light(few_filtered) / mean_light(few), 1, 0.015);
    /* The noise falls by 21 dB from 8 samples to 1024, and what the filter changes must fall with
     * it. */
    double changed_early = psnr(few, few_filtered),
           changed_late = psnr(converged, hollows(FILTER, 1024));
    CHECK(changed_late > changed_early + 18, "%g and %g dB", changed_early, changed_late);
}

TEST(a_picture_without_noise_is_left_alone)
{
    floret_settings s = settings_of("size=64x48");
    const floret_result *plain = render(plain_scene("mandelbulb"), s, light);
    assert_true(psnr(plain, render(scene_of("mandelbulb", FILTER), s, light)) > 70);
}

TEST(colours_as_fine_as_a_pixel_survive)
{
    /* A floor of random colours, each about two pixels wide, in the shade of a noisy sky. */
    static const char speckled[] =
        "float de(vec3 p) { return min(p.z, length(p - vec3(0, 0, 5)) - 3.5); }"
        "vec3 floret_colour(vec3 p, vec3 n) {"
        "  return vec3(0.1 + 0.8 * fract(43.7 * sin(dot(floor(p.xy * 24.0), vec2(1.3, 2.9)))));"
        "}";
    floret_scene *scene = scene_of_glsl(
        speckled,
        "light.mode=path light.sun_strength=0 colour.source=formula "
        "camera.eye=0,0,1 camera.target=0,0,0 camera.up=0,1,0 film.dither=false samples=512");
    floret_settings s = settings_of("size=48x48");
    const floret_result *converged = render(scene, s, light);
    OK(floret_scene_set(scene, "samples", "16", &err));
    double raw = psnr(converged, render(scene, s, light));
    OK(floret_scene_set(scene, "film.denoise", "filter", &err));
    double filtered = psnr(converged, render(scene, s, light));
    CHECK(filtered > raw + 2, "%g dB from %g", filtered, raw);
}

/* The second scene has a millionth of the light, and log2(1e6) stops more exposure. */
TEST(the_filter_does_the_same_however_bright_the_light_is)
{
    const floret_result *usual = hollows(FILTER, 8);
    const floret_result *faint = hollows(FILTER "light.sun_strength=3.4e-6 light.sky_strength=1e-6 "
                                                "light.clamp=12e-6 film.exposure=19.931569",
                                         8);
    CHECK(psnr(usual, faint) > 55, "%g dB", psnr(usual, faint));
}

static size_t pixels_above(const floret_result *r, float radiance)
{
    size_t count = 0;
    for (size_t i = 0; i < pixel_count(r); i++)
        count += green(r, i) > radiance;
    return count;
}

TEST(a_firefly_is_taken_out_and_not_spread_into_a_blotch)
{
    /* Specks in a grey ceiling shine so brightly that a rare bounce from the floor is a firefly. */
    static const char lit_by_specks[] =
        "float de(vec3 p) {"
        "  floret_trap = p.z > 1.0 && length(fract(p.xy) - 0.5) < 0.02 ? 1.0 : 0.0;"
        "  return min(p.z, 2.0 - p.z);"
        "}";
    floret_scene *scene = scene_of_glsl(
        lit_by_specks, "light.mode=path light.bounces=1 light.clamp=1e9 light.sun_strength=0 "
                       "light.sky_strength=0 light.headlight=1 "
                       "colour.gradient=white material.specular=0 material.emission=1e4 "
                       "material.emission_band=0.9,1 "
                       "camera.eye=0,0,1 camera.target=0,0,0 camera.up=0,1,0 samples=4");
    floret_settings s = settings_of("size=48x48");
    size_t fireflies = pixels_above(render(scene, s, light), 1);
    OK(floret_scene_set(scene, "film.denoise", "filter", &err));
    size_t left = pixels_above(render(scene, s, light), 1);
    CHECK(fireflies >= 5 && left <= fireflies / 4, "%zu of %zu are left", left, fireflies);
}

/* A slight roll of the camera stands for the next frame. */
TEST(the_filter_makes_successive_frames_more_alike)
{

    double raw = psnr(hollows("", 8), hollows("camera.roll=0.3", 8));
    double filtered = psnr(hollows(FILTER, 8), hollows(FILTER "camera.roll=0.3", 8));
    CHECK(raw < 60 && filtered > raw + 1, "%g dB from %g", filtered, raw);
}

TEST(a_transparent_background_gets_no_light_and_keeps_its_alpha)
{
    floret_scene *scene = scene_of("sphere", "light.mode=path samples=8 film.transparent=true");
    uint32_t layers = light | LAYER(ALPHA);
    const floret_result *raw = render(scene, settings_of("size=32x32"), layers);
    OK(floret_scene_set(scene, "film.denoise", "filter", &err));
    const floret_result *r = render(scene, settings_of("size=32x32"), layers);
    for (size_t i = 0; i < pixel_count(r); i++) {
        float alpha = floats_of(r, FLORET_LAYER_ALPHA)[i];
        CHECK_NEAR(alpha, floats_of(raw, FLORET_LAYER_ALPHA)[i], 1e-6);
        assert_true(alpha > 0 ? green(r, i) > 0 : green(r, i) == 0);
    }
}

TEST(tiles_and_regions_equal_the_whole)
{
    static const char *const kinds[] = {"samples=1", "samples=4", "samples=4 film.aa=adaptive",
                                        "samples=24 film.noise=0.2"};
    static const char *const cuts[] = {"tile=9", "tile=32 pitch=64"};
    for (size_t k = 0; k < LENGTH(kinds); k++) {
        floret_scene *scene = scene_of("menger", HOLLOWS FILTER "%s", kinds[k]);
        const floret_result *whole = render(scene, settings_of("size=53x43"), light);
        for (size_t i = 0; i < LENGTH(cuts); i++)
            CHECK(same_layer(whole, render(scene, settings_of("size=53x43 %s", cuts[i]), light),
                             FLORET_LAYER_LINEAR),
                  "%s %s", kinds[k], cuts[i]);
        check_part_of(whole, render(scene, settings_of("size=53x43 region=19,17,11,7"), light),
                      FLORET_LAYER_LINEAR);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_filter_gains_much_at_few_samples_and_fades_out_at_many),
        cmocka_unit_test(a_picture_without_noise_is_left_alone),
        cmocka_unit_test(colours_as_fine_as_a_pixel_survive),
        cmocka_unit_test(the_filter_does_the_same_however_bright_the_light_is),
        cmocka_unit_test(a_firefly_is_taken_out_and_not_spread_into_a_blotch),
        cmocka_unit_test(the_filter_makes_successive_frames_more_alike),
        cmocka_unit_test(a_transparent_background_gets_no_light_and_keeps_its_alpha),
        cmocka_unit_test(tiles_and_regions_equal_the_whole),
    };
    return RUN_GPU_TESTS(tests);
}
