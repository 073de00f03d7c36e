/* The live view in flight, where earlier frames are reprojected. */
#include "gpu.h"

enum { WIDTH = 128, HEIGHT = 72, FRAMES = 24 };

typedef struct flight {
    floret_scene *scene;
    floret_settings settings;
    floret_live_frame frame;
    floret_live *live;
} flight;

/* Draws until a new frame has really been traced, which may have to wait for a shader. */
static void draw_once(flight *f)
{
    const floret_live_status *status = floret_live_get_status(f->live);
    time_t started = time(NULL);
    do {
        draw_patiently(f->live, &f->frame, started);
    } while (!status->was_drawn);
}

/* Starts a view that traces a quarter of its pixels while it moves, and lets it settle. */
static void start_flight(flight *f, floret_scene *scene)
{
    f->scene = scene;
    f->settings = settings_of("size=%dx%d", WIDTH, HEIGHT);
    f->frame = FLORET_LIVE_FRAME(.scene = scene, .settings = &f->settings, .pixel_share = 0.25);
    f->live = create_live();
    settle(f->live, f->frame);
}

/* Moves the eye to its right in each frame, by a share of its distance from the target. */
static void orbit(flight *f, double step, int frames)
{
    for (int i = 0; i < frames; i++) {
        floret_camera c;
        OK(floret_scene_camera(f->scene, &c, &err));
        for (int axis = 0; axis < 3; axis++)
            c.eye[axis] += step * c.target_distance * c.right[axis];
        OK(floret_scene_set_numbers(f->scene, "camera.eye", c.eye, 3, &err));
        draw_once(f);
    }
}

static double byte_at(const floret_image *image, double x, double y, size_t channel)
{
    size_t column = (size_t)fmin(fmax(x, 0), image->width - 1);
    size_t row = (size_t)fmin(fmax(y, 0), image->height - 1);
    return ((const uint8_t *)image->pixels)[row * image->row_bytes + 4 * column + channel];
}

/* Returns a channel of a pixel of the window, over which the picture is stretched bilinearly. */
static double stretched(const floret_image *image, int x, int y, size_t channel)
{
    double u = (x + 0.5) * image->width / WIDTH - 0.5, v = (y + 0.5) * image->height / HEIGHT - 0.5;
    double left = floor(u), top = floor(v), sum = 0;
    for (int down = 0; down < 2; down++)
        for (int right = 0; right < 2; right++)
            sum += (1 - fabs(left + right - u)) * (1 - fabs(top + down - v)) *
                   byte_at(image, left + right, top + down, channel);
    return sum;
}

/* Returns the PSNR of what the window shows in flight, against a converged render. */
static double moving_psnr(flight *f, const floret_result *converged)
{
    floret_image *picture = floret_live_moving_picture(f->live, &err);
    OK(picture);
    const floret_image *truth = floret_result_layer(converged, FLORET_LAYER_PICTURE);
    double squares = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (size_t c = 0; c < 3; c++)
                squares += pow(stretched(picture, x, y, c) - byte_at(truth, x, y, c), 2);
    floret_image_destroy(&picture);
    return 10 * log10(255.0 * 255 * 3 * WIDTH * HEIGHT / squares);
}

/* Checks that reprojecting earlier frames gains so many decibels over one frame alone. The hit
 * threshold is locked, so that every resolution shows the same surface and only the samples
 * differ. */
static void check_gain(const char *name, double min_gain_db)
{
    flight f;
    start_flight(&f, scene_of(name, "trace.lock_height=%d", HEIGHT));
    orbit(&f, 0.004, FRAMES);
    floret_scene *still = floret_scene_copy(f.scene, &err);
    set_keys(still, "samples=32 film.aa=accumulate");
    const floret_result *converged = render(still, f.settings, LAYER(PICTURE));
    floret_scene_destroy(&still);
    double with_history = moving_psnr(&f, converged);
    f.frame.no_reprojection = true;
    orbit(&f, 1e-5, 1);
    double without = moving_psnr(&f, converged);
    CHECK(with_history > without + min_gain_db, "%s: %.1f dB, and %.1f without history", name,
          with_history, without);
    floret_live_destroy(&f.live);
}

TEST(at_a_quarter_of_the_rays_history_is_nearer_to_the_truth_also_in_a_deep_view)
{
    check_gain("mandelbulb", 3);
    check_gain("menger", 3);
    if (floret_renderer_device(renderer)->has_doubles) check_gain("bench/deep-menger", 2);
}

/* A white ball on black. A ghost would be light where the ball has just been. */
TEST(an_edge_that_moves_leaves_no_ghost)
{
    flight f;
    start_flight(&f, scene_of("sphere",
                              DARKNESS "colour.gradient=white material.emission=1 "
                                       "film.dither=false camera.eye=0,-4,0 camera.target=0,4,0"));
    orbit(&f, 0.03, 6);
    floret_image *picture = floret_live_moving_picture(f.live, &err);
    OK(picture);
    const float *depths = floats_of(render(f.scene, f.settings, LAYER(DEPTH)), FLORET_LAYER_DEPTH);
    const int reach = 3; /* how many pixels a coarse sample may blur an edge */
    int checked = 0;
    for (int x = reach; x < WIDTH - reach; x++) {
        const float *at = depths + (ptrdiff_t)(HEIGHT / 2 * WIDTH + x);
        if (isfinite(at[-reach]) != isfinite(at[reach])) continue;
        double byte = stretched(picture, x, HEIGHT / 2, 1);
        CHECK(isfinite(*at) ? byte > 150 : byte < 2, "column %d has %.0f", x, byte);
        checked += isfinite(*at);
    }
    assert_true(checked > 10);
    floret_image_destroy(&picture);
    floret_live_destroy(&f.live);
}

/* The same view is reached by two different flights, and the scene changes in the last frame. The
 * two pictures are equal only if neither holds anything of its earlier frames. */
TEST(a_change_of_shape_or_light_drops_the_history)
{
    static const char *const changes[] = {"light.sun_direction=0.5,0.3,0.8", "params.power=7.9"};
    flight f;
    start_flight(&f, plain_scene("mandelbulb"));
    for (size_t i = 0; i < LENGTH(changes); i++) {
        floret_image *pictures[2];
        for (int round = 0; round < 2; round++) {
            set_keys(f.scene, "camera.eye=2,-2,1 light.sun_direction=0.5,0.2,0.8 params.power=8");
            orbit(&f, round ? 0.01 : -0.01, 4);
            set_keys(f.scene, "camera.eye=2,-2,1 %s", changes[i]);
            draw_once(&f);
            pictures[round] = floret_live_moving_picture(f.live, &err);
            OK(pictures[round]);
        }
        assert_memory_equal(pictures[0]->pixels, pictures[1]->pixels,
                            pictures[0]->row_bytes * pictures[0]->height);
        floret_image_destroy(&pictures[0]);
        floret_image_destroy(&pictures[1]);
    }
    floret_live_destroy(&f.live);
}

TEST(a_path_traced_flight_is_filtered_and_at_rest_equals_the_unfiltered_render)
{
    flight f;
    start_flight(&f, scene_of("sphere", "light.mode=path ground.enabled=true film.aa=accumulate"));
    orbit(&f, 0.004, FRAMES);
    floret_scene *still = floret_scene_copy(f.scene, &err);
    const floret_result *one_sample = render(still, f.settings, LAYER(PICTURE));
    set_keys(still, "samples=64");
    const floret_result *converged = render(still, f.settings, LAYER(PICTURE));
    floret_scene_destroy(&still);
    assert_true(moving_psnr(&f, converged) > psnr(one_sample, converged) + 3);
    check_equals_a_render(f.live, f.scene, f.settings);
    floret_live_destroy(&f.live);
}

TEST(a_viewport_is_traced_at_its_own_size_and_the_pointer_counts_from_the_window)
{
    floret_settings window = settings_of("size=200x100");
    floret_scene *scene = scene_of("sphere", "camera.eye=3,0,0");
    floret_live_frame frame =
        FLORET_LIVE_FRAME(.scene = scene, .settings = &window, .viewport = {120, 20, 61, 41},
                          .pointer = {150, 40});
    floret_live *live = create_live();
    const floret_live_status *status = settle(live, frame);
    assert_int_equal(status->resolution.width, 61);
    assert_int_equal(status->pointed_object, 1);
    CHECK_NEAR(status->pointed_at[0], 1, 0.03);
    frame.pointer[0] = 122;
    for (int i = 0; i < 3; i++)
        settle(live, frame);
    assert_int_equal(status->pointed_object, 0);

    floret_image grey = {
        .width = 1, .height = 1, .channels = 1, .row_bytes = 1, .pixels = (uint8_t[1]){0}};
    CHECK_REFUSED(floret_live_set_atlas(live, &grey, &err), "four 8-bit channels");
    floret_live_destroy(&live);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            at_a_quarter_of_the_rays_history_is_nearer_to_the_truth_also_in_a_deep_view),
        cmocka_unit_test(an_edge_that_moves_leaves_no_ghost),
        cmocka_unit_test(a_change_of_shape_or_light_drops_the_history),
        cmocka_unit_test(a_path_traced_flight_is_filtered_and_at_rest_equals_the_unfiltered_render),
        cmocka_unit_test(
            a_viewport_is_traced_at_its_own_size_and_the_pointer_counts_from_the_window),
    };
    return RUN_GPU_TESTS(tests);
}
