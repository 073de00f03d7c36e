/* film.denoise = oidn, with the real Open Image Denoise. */
#include "gpu.h"

#include <pthread.h>

/* A path-traced sponge. The sky alone lights it, which makes its hollows noisy. */
static floret_scene *sponge(const char *keys)
{
    return scene_of("menger",
                    "params.iterations=2 light.mode=path light.sun_strength=0 samples=4 %s", keys);
}

#define SIZE "size=48x40 "
enum { WIDTH = 48, HEIGHT = 40 };

TEST(the_picture_comes_nearer_to_a_converged_one)
{
    floret_settings settings = settings_of("size=64x48");
    const floret_result *converged = render(sponge("samples=256"), settings, LAYER(PICTURE));
    const floret_result *noisy = render(sponge(""), settings, LAYER(PICTURE));
    const floret_result *denoised = render(sponge("film.denoise=oidn"), settings, LAYER(PICTURE));
    assert_string_equal(warnings, "");
    double before = psnr(noisy, converged), after = psnr(denoised, converged);
    CHECK(after > before + 3, "denoising went from %.1f to %.1f dB", before, after);
    for (floret_layer layer = FLORET_LAYER_LINEAR; floret_layer_describe(layer); layer++)
        assert_null(floret_result_layer(denoised, layer));
}

#define FILM "film.transparent=true film.auto_exposure=true film.exposure=-1 film.tone_map=none "

TEST(the_denoised_light_is_exposed_and_keeps_its_alpha)
{
    uint32_t layers = LAYER(PICTURE) | LAYER(DEVELOPED) | LAYER(LINEAR) | LAYER(ALPHA) |
                      LAYER(ALBEDO) | LAYER(DEPTH);
    const floret_result *noisy = render(sponge(FILM), settings_of(SIZE), layers);
    const floret_result *denoised =
        render(sponge(FILM "film.denoise=oidn"), settings_of(SIZE), layers);
    assert_false(same_layer(noisy, denoised, FLORET_LAYER_LINEAR));
    assert_true(same_layer(noisy, denoised, FLORET_LAYER_ALPHA));
    assert_true(same_layer(noisy, denoised, FLORET_LAYER_ALBEDO));
    assert_true(same_layer(noisy, denoised, FLORET_LAYER_DEPTH));
    CHECK(fabs(noisy->metered_stops) > 0.1, "the meter adds too little to be seen");
    CHECK_NEAR(denoised->metered_stops, noisy->metered_stops, 0);

    const uint8_t *bytes = picture_of(denoised);
    const float *developed = floats_of(denoised, FLORET_LAYER_DEVELOPED);
    double gain = exp2(denoised->metered_stops - 1), light_before = 0, light_after = 0;
    for (size_t i = 0; i < pixel_count(denoised); i++) {
        double alpha = floats_of(denoised, FLORET_LAYER_ALPHA)[i];
        CHECK_NEAR(bytes[4 * i + 3], 255 * alpha, 0.5);
        for (size_t k = 0; k < 3; k++) {
            double light = floats_of(denoised, FLORET_LAYER_LINEAR)[3 * i + k];
            if (alpha == 0) CHECK_NEAR(light, 0, 0);
            if (alpha > 0)
                CHECK_NEAR(developed[4 * i + k], fmin(encode_srgb(light * gain / alpha), 1), 1e-3);
            CHECK_NEAR(bytes[4 * i + k], 255 * developed[4 * i + k], 1); /* for the dither */
            light_before += floats_of(noisy, FLORET_LAYER_LINEAR)[3 * i + k];
            light_after += light;
        }
    }
    CHECK_NEAR(light_after / light_before, 1, 0.05);
}

/* What a job's callbacks have been given. */
typedef struct received {
    unsigned char bytes[sizeof(float[HEIGHT][WIDTH][4])];
    size_t length;
    pthread_t caller;
    double progress;
    bool is_disorderly; /* progress came on another thread, or went backwards */
} received;

static bool on_rows(void *user, const floret_image *rows, floret_error *unused)
{
    (void)unused;
    received *r = user;
    size_t bytes = (rows->is_float ? sizeof(float) : 1) * rows->channels * rows->width;
    for (size_t y = 0; y < rows->height; y++, r->length += bytes)
        memcpy(r->bytes + r->length, (char *)rows->pixels + y * rows->row_bytes, bytes);
    return true;
}

static bool on_progress(void *user, double done)
{
    received *r = user;
    r->is_disorderly |= done < r->progress || !pthread_equal(r->caller, pthread_self());
    r->progress = done;
    return true;
}

static floret_result *stream(const floret_scene *scene, floret_layer layer, received *r)
{
    floret_settings settings = settings_of(SIZE "tile=16 pitch=32");
    r->caller = pthread_self();
    floret_job job =
        FLORET_JOB(.on_rows = on_rows, .rows_layer = layer, .on_progress = on_progress, .user = r);
    return floret_render(renderer, scene, &settings, &job, &err);
}

TEST(a_layer_that_is_streamed_in_bands_equals_the_whole)
{
    const floret_scene *scene = sponge("film.denoise=oidn");
    const floret_layer layers[] = {FLORET_LAYER_PICTURE, FLORET_LAYER_DEVELOPED,
                                   FLORET_LAYER_LINEAR, FLORET_LAYER_ALBEDO};
    const floret_result *whole =
        render(scene, settings_of(SIZE),
               LAYER(PICTURE) | LAYER(DEVELOPED) | LAYER(LINEAR) | LAYER(ALBEDO));
    for (size_t i = 0; i < LENGTH(layers); i++) {
        received r = {0};
        floret_result *result = stream(scene, layers[i], &r);
        OK(result);
        assert_null(floret_result_layer(result, layers[i]));
        floret_result_destroy(&result);
        const floret_image *expected = floret_result_layer(whole, layers[i]);
        assert_int_equal(r.length, expected->row_bytes * HEIGHT);
        assert_memory_equal(r.bytes, expected->pixels, r.length);
        assert_false(r.is_disorderly);
        CHECK_NEAR(r.progress, 1, 0);
    }
}

static bool stop_when_denoising(void *user, double done)
{
    int *reports_at_the_end = user;
    /* Tracing reports 0.9 once, as it ends. The next report is the denoiser's. */
    return done < 0.9 || ++*reports_at_the_end < 2;
}

TEST(denoising_can_be_cancelled_and_leaves_the_renderer_usable)
{
    const floret_scene *scene = sponge("film.denoise=oidn");
    floret_settings settings = settings_of(SIZE);
    const floret_result *before = render(scene, settings, LAYER(LINEAR));
    int reports = 0;
    floret_job job =
        FLORET_JOB(.layers = LAYER(LINEAR), .on_progress = stop_when_denoising, .user = &reports);
    assert_null(floret_render(renderer, scene, &settings, &job, &err));
    assert_int_equal(err.status, FLORET_CANCELLED);
    assert_true(same_layer(before, render(scene, settings, LAYER(LINEAR)), FLORET_LAYER_LINEAR));
}

TEST(a_region_is_developed_in_its_place_and_brings_a_warning)
{
    const floret_scene *scene = sponge("film.denoise=oidn");
    const floret_result *whole = render(scene, settings_of(SIZE), LAYER(PICTURE));
    const floret_result *part =
        render(scene, settings_of(SIZE "region=9,7,30,27 tile=8"), LAYER(PICTURE));
    CHECK_CONTAINS(warnings, "sees only this region");
    const uint8_t(*all)[WIDTH][4] = floret_result_layer(whole, FLORET_LAYER_PICTURE)->pixels;
    const uint8_t(*some)[30][4] = floret_result_layer(part, FLORET_LAYER_PICTURE)->pixels;
    double levels_apart = 0;
    for (size_t y = 0; y < 27; y++)
        for (size_t x = 0; x < 30; x++)
            levels_apart += abs(some[y][x][1] - all[7 + y][9 + x][1]);
    CHECK_NEAR(levels_apart / (double)pixel_count(part), 0, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_comes_nearer_to_a_converged_one),
        cmocka_unit_test(the_denoised_light_is_exposed_and_keeps_its_alpha),
        cmocka_unit_test(a_layer_that_is_streamed_in_bands_equals_the_whole),
        cmocka_unit_test(denoising_can_be_cancelled_and_leaves_the_renderer_usable),
        cmocka_unit_test(a_region_is_developed_in_its_place_and_brings_a_warning),
    };
    return RUN_GPU_TESTS(tests);
}
