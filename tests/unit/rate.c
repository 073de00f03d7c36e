/* The live view's rate controller, against a model of a GPU. */
#include "live/rate.h"
#include "support.h"

enum { FULL_PIXELS = 1920 * 1080, FRAMES = 40 };
static const double budget_ms = 12;

typedef struct model {
    double latency_ms; /* of the longest ray, which even a tiny frame waits for */
    double ms_per_ray;
} model;

/* Draws whole frames, whose reports come two frames late, and returns the longest one's time. */
static double draw_frames(rate_controller *rate, model gpu, rate_report in_flight[2])
{
    double longest_ms = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        rate_report *report = &in_flight[frame % 2];
        if (report->rays > 0) rate_update(rate, *report, budget_ms);
        double rays = fmin(rate->pixels, FULL_PIXELS);
        *report = (rate_report){.generation = rate->generation,
                                .rays = rays,
                                .ms = gpu.latency_ms + rays * gpu.ms_per_ray,
                                .is_whole_frame = true,
                                .is_full_size = rays == FULL_PIXELS};
        longest_ms = fmax(longest_ms, report->ms);
    }
    return longest_ms;
}

/* A frame may exceed the budget only if even the smallest one does. */
TEST(whatever_a_new_scene_costs_no_frame_is_long_and_the_budget_is_used)
{
    rate_controller rate = {0};
    rate_report in_flight[2] = {0};
    for (int trial = 0; trial < 500; trial++) {
        model gpu = {.latency_ms = random_between(0, 3),
                     .ms_per_ray = pow(10, random_between(-7, -1))};
        rate_restart(&rate, RATE_MIN_PIXELS);
        double smallest_ms = gpu.latency_ms + RATE_MIN_PIXELS * gpu.ms_per_ray;
        CHECK(draw_frames(&rate, gpu, in_flight) <= 1.001 * fmax(budget_ms, smallest_ms),
              "trial %d", trial);
        assert_true(rate.is_calibrated);
        assert_true(in_flight[0].is_full_size || in_flight[0].ms > 0.9 * budget_ms);
    }
}

TEST(a_time_that_includes_compiling_ends_no_calibration)
{
    rate_controller rate = {0};
    rate_restart(&rate, 1000);
    rate_update(&rate,
                (rate_report){.generation = rate.generation,
                              .rays = 1000,
                              .ms = 5000,
                              .is_whole_frame = true,
                              .may_have_compiled = true},
                budget_ms);
    assert_true(!rate.is_calibrated && rate.pixels == 1000);
}

/* However fast the parts of a frame are, the rate may only double over that of the last whole
 * frame. */
TEST(rows_of_sky_do_not_make_the_rest_seem_cheap)
{
    rate_controller rate = {0};
    rate_restart(&rate, 1000);
    rate_report report = {
        .generation = rate.generation, .rays = 1000, .ms = 10, .is_whole_frame = true};
    rate_update(&rate, report, budget_ms);
    CHECK_NEAR(rate_rays_in(&rate, 20), 2000, 1e-6);
    report.is_whole_frame = false;
    report.ms = 0.001;
    for (int i = 0; i < 100; i++)
        rate_update(&rate, report, budget_ms);
    CHECK_NEAR(rate_rays_in(&rate, 20), 4000, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_a_new_scene_costs_no_frame_is_long_and_the_budget_is_used),
        cmocka_unit_test(a_time_that_includes_compiling_ends_no_calibration),
        cmocka_unit_test(rows_of_sky_do_not_make_the_rest_seem_cheap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
