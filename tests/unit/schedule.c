/* Settings, their fit to a device that has only what Vulkan promises, and how a frame is cut into
 * bands, tiles and submissions. */
#include "render/schedule.h"
#include "passes/runner.h"
#include "passes/sampling.h"
#include "support.h"

static bool config_for(const char *path, const char *layout, render_config *p)
{
    static const gpu_info least = {
        .can_draw = true, .device.max_group_threads = 128, .max_workgroup_size = {128, 128}};
    floret_settings s = FLORET_SETTINGS(.width = 0);
    return floret_settings_set(&s, "path", path, &err) &&
           (!layout || floret_settings_set(&s, "layout", layout, &err)) &&
           config_from_settings(&least, &s, &FLORET_SETTINGS(.width = 0), p, &err);
}

/* A block has 4x4 pixels, and a workgroup needs a thread for each block that it may touch. */
TEST(an_lds_group_has_a_thread_for_each_pixel_and_each_block)
{
    render_config p;
    OK(config_for("lds", "8x12", &p));
    assert_int_equal(p.workgroup.width, 96 + 6);
    OK(config_for("lds", "2x48", &p));
    assert_int_equal(p.workgroup.width, 96 + 12);
    OK(config_for("lds", "3x7", &p)); /* Columns 3 to 5 touch two blocks, and rows 7 to 13 three. */
    assert_int_equal(p.workgroup.width, 21 + 2 * 3);
    OK(config_for("single", "16x8", &p));
    CHECK_REFUSED(config_for("lds", "16x8", &p),
                  "136 threads in a workgroup (8 of them for cones)");
    CHECK_REFUSED(config_for("single", "3x43", &p), "limit is 128");
    CHECK_REFUSED(config_for("single", "65536x65536", &p), "4294967296 threads");
    for (const char *const *path = floret_setting_choices("path"); *path; path++)
        OK(config_for(*path, NULL, &p));
}

TEST(a_layout_must_fit_each_side_of_a_workgroup_too)
{
    static const gpu_info narrow = {.device.max_group_threads = 256,
                                    .max_workgroup_size = {256, 128}};
    floret_settings tall = FLORET_SETTINGS(.path = FLORET_PATH_SINGLE, .layout = {1, 256});
    render_config p;
    CHECK_REFUSED(config_from_settings(&narrow, &tall, &FLORET_SETTINGS(.width = 0), &p, &err),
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
        OK(floret_settings_set(&s, good[i][0], good[i][1], &err));
        OK(floret_settings_get(&s, good[i][0], value, &err));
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
    OK(floret_settings_set(&s, "tile", "9", &err));
    OK(floret_settings_set(&s, "size", "4x5", &err));
    assert_true(s.tile == 7 && s.height == 5);
}

enum { SIDE = 64 };

/* What has been done to each pixel of a band: the samples taken, and the stages that covered it. */
typedef struct band_record {
    uint32_t samples[SIDE][SIDE];
    uint32_t stages[SIDE][SIDE]; /* a bit for each */
} band_record;

/* A stage that has begun may count on all earlier ones, over the whole of their aprons. */
static void check_earlier_stages(const schedule *s, const tile_job *job, const band_record *done)
{
    for (uint32_t i = 0; i < job->stage; i++) {
        floret_rect area = grow_rect(job->band, s->stages->stages[i].apron, s->image);
        for (uint32_t y = area.y; y < area.y + area.height; y++)
            for (uint32_t x = area.x; x < area.x + area.width; x++)
                assert_true(done->stages[y][x] & (1U << i));
    }
}

/* Checks that a job is within its limits and takes each pixel's next samples, and records it. */
static void record_job(const schedule *s, const tile_job *job, band_record *done)
{
    const stage *current = &s->stages->stages[job->stage];
    uint32_t both_aprons = 2 * s->stages->stages[0].apron;
    floret_rect tile = job->tile, held = job->band_with_apron;
    assert_true(tile.width <= s->max_tile.width && tile.height <= s->max_tile.height + both_aprons);
    assert_true(tile.x >= held.x && tile.x + tile.width <= held.x + held.width);
    assert_true(tile.y >= held.y && tile.y + tile.height <= held.y + held.height);
    if (stage_takes_samples(current)) assert_in_range(job->samples, 1, MAX_SAMPLES_PER_SUBMISSION);
    for (uint32_t y = tile.y; y < tile.y + tile.height; y++) {
        for (uint32_t x = tile.x; x < tile.x + tile.width; x++) {
            if (job->samples) assert_int_equal(done->samples[y][x], job->first_sample);
            done->samples[y][x] += job->samples;
            if (job->first_sample + job->samples == current->end_sample)
                done->stages[y][x] |= 1U << job->stage;
        }
    }
}

/* Returns the stages of a trace that may be adaptive, and that may have a filter after it. */
static stage_list random_stages(uint32_t samples)
{
    pass_list list = {.count = 0};
    uint32_t pilot = random_below(2) * random_below(samples);
    pass_list_add(&list, &(pass){.shader = "any.comp",
                                 .domain = PASS_PER_SAMPLE,
                                 .end_sample = pilot ? pilot : samples});
    if (pilot) {
        pass_list_add(&list, &(pass){.shader = "any.comp", .apron = 1});
        pass_list_add(&list, &(pass){.shader = "any.comp",
                                     .domain = PASS_PER_SAMPLE,
                                     .first_sample = pilot,
                                     .end_sample = samples});
    }
    if (random_below(2))
        pass_list_add(&list, &(pass){.shader = "any.comp", .apron = random_below(4)});
    return stages_of(&list);
}

TEST(any_schedule_takes_each_sample_of_each_pixel_once_and_in_order)
{
    for (int trial = 0; trial < 200; trial++) {
        schedule s = {
            .image = {59, 59},
            .region = {random_below(20), random_below(20), 1 + random_below(40),
                       1 + random_below(40)},
            .samples = 1 + random_below(trial % 10 ? 5 : 200),
            .samples_together = 1 + random_below(SAMPLES_TOGETHER),
            .min_band_pixels = random_below(2) * random_below(2000),
            .fixed_tile = random_below(2) * random_below(30),
            .max_tile = {1 + random_below(50), 1 + random_below(50)},
            .grid = {4 + 4 * random_below(4), 4 + 4 * random_below(32)},
        };
        stage_list stages = random_stages(s.samples);
        s.stages = &stages;
        band_record done = {0};
        uint32_t next_row = s.region.y, last_stage = 0;
        for (tile_job job; schedule_next(&s, pow(10, random_between(-1, 6)), &job);) {
            if (job.stage != last_stage) check_earlier_stages(&s, &job, &done);
            last_stage = job.stage;
            record_job(&s, &job, &done);
            if (!job.ends_band) continue;
            assert_int_equal(job.band.y, next_row);
            for (; next_row < job.band.y + job.band.height; next_row++)
                for (uint32_t x = s.region.x; x < s.region.x + s.region.width; x++)
                    assert_true(done.samples[next_row][x] == s.samples &&
                                done.stages[next_row][x] == (1U << stages.count) - 1);
            done = (band_record){0};
        }
        assert_int_equal(next_row, s.region.y + s.region.height);
    }
}

TEST(a_band_that_fills_the_gpu_still_ends_in_time_for_a_checkpoint)
{
    const double budget = 4e6;
    const uint32_t samples[] = {64, 100000};
    uint32_t rows[LENGTH(samples)];
    for (size_t i = 0; i < LENGTH(samples); i++) {
        stage_list stages = {.stages = {{.end_sample = samples[i], .alignment = 1}}, .count = 1};
        schedule s = {.image = {1920, 1080},
                      .region = {0, 0, 1920, 1080},
                      .samples = samples[i],
                      .samples_together = 2,
                      .min_band_pixels = 1920 * 1080,
                      .stages = &stages,
                      .max_tile = {1920, 1080},
                      .grid = {8, 8}};
        tile_job job;
        assert_true(schedule_next(&s, budget, &job));
        rows[i] = job.band.height;
    }
    assert_true(rows[0] > 1000);
    assert_true(1920.0 * rows[1] * samples[1] / budget <= MAX_SUBMISSIONS_PER_BAND);
}

/* A tent filter from -1 to 1 has the mean 0 and the variance 1/6. */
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

/* The rays cost more from line to line. A submission first lasts its usual time, then has 128 rays
 * for each lane, then lasts ten times as long, and at last has one ray for each lane. */
TEST(a_submission_is_short_unless_that_would_leave_the_gpu_idle)
{
    const gpu_info gpu = {.lanes = 1000};
    CHECK_NEAR(submission_rays(&gpu, 1e-6) * 1e-6, SUBMISSION_MS, 1e-9);
    CHECK_NEAR(submission_rays(&gpu, 1e-3), 128 * gpu.lanes, 1e-6);
    CHECK_NEAR(submission_rays(&gpu, 0.1) * 0.1, 10 * SUBMISSION_MS, 1e-9);
    CHECK_NEAR(submission_rays(&gpu, 100), gpu.lanes, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_lds_group_has_a_thread_for_each_pixel_and_each_block),
        cmocka_unit_test(a_layout_must_fit_each_side_of_a_workgroup_too),
        cmocka_unit_test(settings_read_back_and_bad_ones_are_named),
        cmocka_unit_test(an_older_callers_shorter_struct_is_not_overrun),
        cmocka_unit_test(any_schedule_takes_each_sample_of_each_pixel_once_and_in_order),
        cmocka_unit_test(a_band_that_fills_the_gpu_still_ends_in_time_for_a_checkpoint),
        cmocka_unit_test(a_submission_is_short_unless_that_would_leave_the_gpu_idle),
        cmocka_unit_test(samples_start_at_the_centre_and_fill_a_tent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
