/* Settings, plans for a device of the least that Vulkan promises, and the cuts of a frame. */
#include "render/schedule.h"
#include "passes/sampling.h"
#include "render/plan.h"
#include "support.h"

static bool plan_for(const char *path, const char *layout, plan *p)
{
    static const gpu_adapter least = {
        .can_draw = true,
        .properties.limits = {.maxComputeWorkGroupInvocations = 128,
                              .maxComputeWorkGroupSize = {128, 128, 64}}};
    floret_settings s = FLORET_SETTINGS(.width = 0);
    return floret_settings_set(&s, "path", path, &err) &&
           (!layout || floret_settings_set(&s, "layout", layout, &err)) &&
           plan_make(&least, &s, &FLORET_SETTINGS(.width = 0), p, &err);
}

TEST(an_lds_group_has_a_thread_for_each_pixel_and_each_block)
{
    plan p;
    OK(plan_for("lds", "8x12", &p));
    assert_int_equal(p.threads.width, 96 + 6);
    OK(plan_for("lds", "2x48", &p));
    assert_int_equal(p.threads.width, 96 + 12);
    OK(plan_for("lds", "3x7", &p)); /* pixels 3 to 5, and 7 to 13 */
    assert_int_equal(p.threads.width, 21 + 2 * 3);
    OK(plan_for("single", "16x8", &p));
    CHECK_REFUSED(plan_for("lds", "16x8", &p), "136 threads in a workgroup (8 of them for cones)");
    CHECK_REFUSED(plan_for("single", "3x43", &p), "limit is 128");
    CHECK_REFUSED(plan_for("single", "65536x65536", &p), "4294967296 threads");
    for (const char *const *path = floret_setting_choices("path"); *path; path++)
        OK(plan_for(*path, NULL, &p));
}

TEST(a_layout_must_fit_each_side_of_a_workgroup_too)
{
    static const gpu_adapter narrow = {
        .properties.limits = {.maxComputeWorkGroupInvocations = 256,
                              .maxComputeWorkGroupSize = {256, 128, 64}}};
    floret_settings tall = FLORET_SETTINGS(.path = FLORET_PATH_SINGLE, .layout = {1, 256});
    plan p;
    CHECK_REFUSED(plan_make(&narrow, &tall, &FLORET_SETTINGS(.width = 0), &p, &err),
                  "limit is 256x128");
}

TEST(settings_read_back_and_bad_ones_are_named)
{
    static const char *const good[][2] = {
        {"size", "3x100000"},  {"region", "0,2,3,4"},         {"shortcuts", "bounds,relaxation"},
        {"shortcuts", "none"}, {"path", "fragment-two-pass"}, {"order", "morton"}};
    floret_settings s = FLORET_SETTINGS(.width = 0);
    for (size_t i = 0; i < LENGTH(good); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        OK(floret_settings_set(&s, good[i][0], good[i][1], &err) &&
           floret_settings_get(&s, good[i][0], value, &err));
        assert_string_equal(value, good[i][1]);
    }
    static const char *const sizes[] = {"0x1",   "8",        "8x",          "-1x8",
                                        "8x8x8", "100001x1", "4294967297x1"};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        CHECK_REFUSED(floret_settings_set(&s, "size", sizes[i], &err), "WIDTHxHEIGHT");
    CHECK_REFUSED(floret_settings_set(&s, "shortcuts", "bound", &err), "did you mean \"bounds\"");
}

TEST(an_older_callers_shorter_struct_is_not_overrun)
{
    floret_settings s = {.size = offsetof(floret_settings, layout), .tile = 7};
    OK(floret_settings_set(&s, "tile", "9", &err) && floret_settings_set(&s, "size", "4x5", &err));
    assert_true(s.tile == 7 && s.height == 5);
}

enum { SIDE = 64 };

/* A pixel's samples come in order. Only the first look may start a pixel again, as an apron. */
static void take(const schedule *s, const work *w, uint32_t taken[SIDE][SIDE])
{
    uint32_t apron = s->first_look ? 2 : 0;
    assert_true(w->tile.width <= s->max_tile.width && w->tile.height <= s->max_tile.height + apron);
    assert_in_range(w->samples, 1, MAX_SAMPLES_A_SUBMISSION);
    for (uint32_t y = w->held.y; w->classifies && y < w->held.y + w->held.height; y++)
        for (uint32_t x = w->held.x; x < w->held.x + w->held.width; x++)
            assert_int_equal(taken[y][x], s->first_look);
    for (uint32_t y = w->tile.y; y < w->tile.y + w->tile.height; y++) {
        for (uint32_t x = w->tile.x; x < w->tile.x + w->tile.width; x++) {
            assert_int_equal(taken[y][x], w->first_sample);
            taken[y][x] += w->samples;
        }
    }
}

TEST(any_schedule_takes_each_sample_of_each_pixel_once_and_in_order)
{
    for (int trial = 0; trial < 400; trial++) {
        schedule s = {
            .image = {59, 59},
            .region = {random_below(20), random_below(20), 1 + random_below(40),
                       1 + random_below(40)},
            .samples = 1 + random_below(trial % 10 ? 5 : 200),
            .fixed_tile = random_below(2) * random_below(30),
            .max_tile = {1 + random_below(50), 1 + random_below(50)},
            .grid = {4 + 4 * random_below(4), 4 + 4 * random_below(32)},
        };
        s.first_look = random_below(2) * random_below(s.samples);
        uint32_t taken[SIDE][SIDE] = {{0}}, next_row = s.region.y, classified = 0;
        for (work w; schedule_next(&s, pow(10, random_between(-1, 6)), &w);) {
            take(&s, &w, taken);
            classified += w.classifies;
            if (!w.ends_band) continue;
            assert_true(w.band.y == next_row && classified == (s.first_look > 0));
            for (; next_row < w.band.y + w.band.height; next_row++)
                for (uint32_t x = s.region.x; x < s.region.x + s.region.width; x++)
                    assert_int_equal(taken[next_row][x], s.samples);
            memset(taken, 0, sizeof taken);
            classified = 0;
        }
        assert_int_equal(next_row, s.region.y + s.region.height);
    }
}

TEST(samples_start_at_the_centre_and_fill_a_tent)
{
    enum { COUNT = 4096 };
    float offset[2];
    sample_jitter(0, offset);
    assert_true(offset[0] == 0 && offset[1] == 0);
    double mean = 0, variance = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        sample_jitter(i, offset);
        mean += offset[0] / COUNT;
        variance += offset[1] * offset[1] / COUNT;
    }
    CHECK_NEAR(mean, 0, 1e-3);
    CHECK_NEAR(variance, 1.0 / 6, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_lds_group_has_a_thread_for_each_pixel_and_each_block),
        cmocka_unit_test(a_layout_must_fit_each_side_of_a_workgroup_too),
        cmocka_unit_test(settings_read_back_and_bad_ones_are_named),
        cmocka_unit_test(an_older_callers_shorter_struct_is_not_overrun),
        cmocka_unit_test(any_schedule_takes_each_sample_of_each_pixel_once_and_in_order),
        cmocka_unit_test(samples_start_at_the_centre_and_fill_a_tent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
