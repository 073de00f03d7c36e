/* The counts of a render, and the kernels that sum them, in cases whose answers can be worked out
 * by hand. */
#include "gpu.h"

static uint32_t max_threads(void)
{
    return floret_renderer_device(renderer)->max_group_threads;
}

TEST(equal_work_keeps_every_lane_busy)
{
    floret_scene *scene =
        scene_of_glsl("uniform int n = 3; float de(vec3 p) { float d = 0.0; for (int i = 0; i < n; "
                      "i++) d = max(d, 1.0 - p.x * 1e-12); return d; }",
                      EMPTY_VIEW);
    const floret_result *r =
        render(scene, settings_of("size=64x8 path=single layout=64x1"), LAYER(WASTE));
    assert_true(r->lane_use == 1);
    assert_true(r->loop_lane_use == 1);
    assert_true(r->primary_evaluations == 100);
    for (size_t i = 0; i < pixel_count(r); i++)
        assert_true(floats_of(r, FLORET_LAYER_WASTE)[i] == 0);

    /* A workgroup of one thread leaves the rest of its subgroup idle. */
    r = render(scene, settings_of("size=4x4 path=single layout=1x1"), LAYER(WASTE));
    CHECK_NEAR(r->lane_use, 1.0 / lanes(), 1e-12);
    CHECK_NEAR(r->loop_lane_use, 1.0 / lanes(), 1e-12);
}

/* Renders an image that is one subgroup in a row. `body` is that of the estimator, in which `left`
 * is true only on the ray of the leftmost pixel. */
static const floret_result *render_subgroup(const char *body)
{
    char source[512];
    snprintf(source, sizeof source,
             "uniform int n = 50; float de(vec3 p) { bool left = p.x < %f * p.y; %s }",
             -0.001 * (lanes() - 2), body);
    char keys[256];
    snprintf(keys, sizeof keys, EMPTY_VIEW "camera.fov=%.9g", atan(0.001) * 360 / M_PI);
    return render(scene_of_glsl(source, keys),
                  settings_of("size=%ux1 path=single layout=%ux1", lanes(), lanes()), LAYER(WASTE));
}

TEST(lane_use_falls_towards_one_lane_when_only_one_is_busy)
{
    /* All lanes take the first step and the second; one takes 98 more. */
    const floret_result *r = render_subgroup("return left || p.y == 0.0 ? 1.0 : 1000.0;");
    CHECK_NEAR(r->lane_use, (2.0 * lanes() + 98) / (100.0 * lanes()), 1e-12);
    assert_true(isnan(r->loop_lane_use));
    for (size_t i = 0; i < lanes(); i++)
        assert_true(floats_of(r, FLORET_LAYER_WASTE)[i] == (i == 0 ? 0.0F : 98.0F));

    /* All lanes take every step, but only one enters the formula's loop. */
    r = render_subgroup(
        "float d = 1.0; for (int i = 0; i < n && left; i++) d = max(d, p.z); return d;");
    assert_true(r->lane_use == 1);
    CHECK_NEAR(r->loop_lane_use, 1.0 / lanes(), 1e-12);
}

/* Counts the pixels at the top left that ran in the same subgroup as the first pixel. */
static size_t pixels_in_first_subgroup(const floret_result *r, floret_rect box)
{
    const float *subgroups = floats_of(r, FLORET_LAYER_LANES);
    size_t count = 0;
    for (size_t y = 0; y < box.height; y++)
        for (size_t x = 0; x < box.width; x++)
            count += subgroups[y * r->settings->width + x] == subgroups[0];
    return count;
}

/* A segment has 32 bytes, or eight pixels. So a subgroup's store touches one segment for every
 * eight pixels in each of its rows. */
TEST(the_order_shapes_a_subgroup_and_its_stores)
{
    floret_scene *scene = plain_scene("sphere");
    uint32_t n = lanes(), morton_height = 1U << ((uint32_t)log2(n) / 2);
    const struct {
        const char *order;
        uint32_t width, height;
    } cases[] = {{"rows layout=64x2", n, 1},
                 {"columns layout=2x64", 1, n},
                 {"morton layout=16x8", n / morton_height, morton_height}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const floret_result *r = render(
            scene, settings_of("size=64x64 path=single order=%s", cases[i].order), LAYER(LANES));
        assert_int_equal(
            pixels_in_first_subgroup(r, (floret_rect){0, 0, cases[i].width, cases[i].height}), n);
        assert_int_equal(pixels_in_first_subgroup(r, (floret_rect){0, 0, 64, 64}), n);
        CHECK_NEAR(r->store_segments, ceil(cases[i].width / 8.0) * cases[i].height, 1e-12);
    }
    /* With one pixel of padding, seven rows in eight start within a segment, and touch one more. */
    const floret_result *r =
        render(scene, settings_of("size=256x8 path=single layout=64x1 pitch=257"), LAYER(LANES));
    CHECK_NEAR(r->store_segments, n / 8.0 + 7.0 / 8, 1e-12);
}

/* The steps layer holds each pixel's cone, primary and lighting evaluations. The shares of a cone
 * must add up to a whole number, also in the blocks that the image's edge cuts. */
TEST(a_blocks_cone_is_shared_out_among_its_pixels)
{
    floret_scene *scene = plain_scene("bench/menger");
    const floret_result *two_pass =
        render(scene, settings_of("size=62x41 path=two-pass"), LAYER(STEPS));
    const floret_result *lds = render(scene, settings_of("size=62x41 path=lds"), LAYER(STEPS));
    assert_true(same_layer(two_pass, lds, FLORET_LAYER_STEPS));
    const float *steps = floats_of(two_pass, FLORET_LAYER_STEPS);
    double sums[3] = {0}, count = (double)pixel_count(lds);
    for (size_t i = 0; i < 3 * pixel_count(lds); i++)
        sums[i % 3] += steps[i];
    CHECK_NEAR(sums[0], round(sums[0]), 0.01);
    CHECK_NEAR(sums[0] / count, lds->cone_evaluations, 1e-5);
    CHECK_NEAR(sums[1] / count, lds->primary_evaluations, 1e-9);
    CHECK_NEAR(sums[2] / count, lds->lighting_evaluations, 1e-4);

    /* A group two pixels wide shares each block with its neighbour, and both march its cone. */
    double wide = render(scene, settings_of("size=64x40 path=lds"), LAYER(STEPS))->cone_evaluations;
    CHECK_NEAR(render(scene, settings_of("size=64x40 path=lds layout=2x40"), LAYER(STEPS))
                   ->cone_evaluations,
               2 * wide, 1e-9);
    /* With one block a group, its 16 pixels each wait for exactly that cone. */
    CHECK_NEAR(
        render(scene, settings_of("size=64x40 path=lds layout=4x4"), LAYER(STEPS))->barrier_wait,
        16 * wide, 1e-9);
}

/* With stores off, a pixel is still stored if it is exactly 2, 254, 1. That keeps the compiler from
 * dropping the work, and here it shows that a sky of that colour was worked out. */
TEST(with_stores_off_nothing_is_written_but_the_work_is_done)
{
    floret_settings s = settings_of("size=32x32 tile=32");
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { return 1e3; }\n"
        "vec3 floret_background(vec3 way) {\n"
        "    float green = pow((254.0 / 255.0 + 0.055) / 1.055, 2.4), step = 1.0 / 255.0 / 12.92;\n"
        "    return way.x < 0.0 ? vec3(2.0 * step, green, step) : vec3(1.0); }",
        EMPTY_VIEW "film.tone_map=none film.dither=false");
    const floret_result *before = render(plain_scene("sphere"), s, LAYER(PICTURE));
    const floret_result *r =
        render_job(scene, s, &FLORET_JOB(.layers = LAYER(PICTURE), .skip_stores = true));
    const uint8_t *old = picture_of(before);
    const uint8_t *new = picture_of(r);
    const uint8_t stored[4] = {2, 254, 1, 255};
    for (size_t i = 0; i < pixel_count(r); i++)
        assert_memory_equal(new + 4 * i, i % 32 < 16 ? stored : old + 4 * i, 4);
}

TEST(a_frame_with_motion_blur_has_a_ceiling_too)
{
    floret_scene *scene = scene_of_glsl(
        "float de(vec3 p) { return length(p) - 1.0 - 0.1 * iTime; }", "samples=2 film.shutter=0.5");
    floret_settings s = settings_of("size=16x16");
    const floret_result *r = render_job(scene, s, &FLORET_JOB(.ceiling = true));
    assert_true(r->ceiling > 0);
}

TEST(measuring_the_ceiling_changes_no_count)
{
    floret_settings s = settings_of("size=32x32");
    floret_scene *scene = plain_scene("sphere");
    const floret_result *r = render_job(scene, s, &FLORET_JOB(.ceiling = true));
    assert_true(r->lighting_evaluations == render(scene, s, LAYER(STEPS))->lighting_evaluations);
    assert_true(r->ceiling > 0);
}

/* Each of the three methods first sums the largest values in the largest workgroups, where 32 bits
 * would overflow, and then random values in random shapes. */
TEST(every_reduction_equals_the_cpus_sum)
{
    enum { MAX_COUNT = 200000 };
    static uint32_t values[MAX_COUNT];
    for (int trial = 0; trial < 18; trial++) {
        size_t count = trial < 3 ? MAX_COUNT : 1 + random_below(trial % 2 ? 100 : MAX_COUNT);
        uint64_t expected = 0, sum = 0;
        for (size_t i = 0; i < count; i++) {
            values[i] = trial < 3 ? UINT32_MAX : random_below(UINT32_MAX);
            expected += values[i];
        }
        uint32_t threads = trial < 3 ? 1024 : 32U << random_below(6);
        while (threads > max_threads())
            threads /= 2;
        floret_settings s =
            FLORET_SETTINGS(.reduce_threads = threads,
                            .reduce_items = trial < 3 ? 65536 / threads : 1 + random_below(64));
        double ms;
        OK(floret_sum(renderer, &s,
                      &FLORET_SUM_DESC(.values = values, .count = count,
                                       .method = (floret_sum_method)(trial % 3)),
                      &sum, &ms, &err));
        assert_int_equal(sum, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_work_keeps_every_lane_busy),
        cmocka_unit_test(lane_use_falls_towards_one_lane_when_only_one_is_busy),
        cmocka_unit_test(the_order_shapes_a_subgroup_and_its_stores),
        cmocka_unit_test(a_blocks_cone_is_shared_out_among_its_pixels),
        cmocka_unit_test(with_stores_off_nothing_is_written_but_the_work_is_done),
        cmocka_unit_test(a_frame_with_motion_blur_has_a_ceiling_too),
        cmocka_unit_test(measuring_the_ceiling_changes_no_count),
        cmocka_unit_test(every_reduction_equals_the_cpus_sum),
    };
    return RUN_GPU_TESTS(tests);
}
