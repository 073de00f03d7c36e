/* The benchmark's ranks and verdicts, from figures that are made up, so that no test waits on a
 * clock. */
#include "verdict.h"
#include "ranking.h"
#include "support.h"

#include <stdlib.h>

enum { ROW_CAPACITY = 12 };
static row rows[ROW_CAPACITY];
static floret_result results[ROW_CAPACITY];
static floret_work primary_work[ROW_CAPACITY];
static size_t row_count;

/* The build gives the code under test this in place of floret_result_work. */
const floret_work *made_up_work(const floret_result *result, size_t index)
{
    return index == 0 ? &primary_work[result - results] : NULL;
}

/* Adds and returns a row that agrees with the reference, shows picture 1, has 8x4 subgroups, and
 * whose times spread by a hundredth. */
static row *add_row(const char *path, const char *layout, double ms, double evaluations,
                    double lane_use)
{
    floret_result *counted = &results[row_count];
    *counted = (floret_result){.aa = "accumulate"};
    primary_work[row_count] = (floret_work){
        .name = "primary", .evaluations = evaluations, .lane_steps = evaluations / lane_use};
    row *r = &rows[row_count++];
    *r = (row){.settings = FLORET_SETTINGS(.width = 0),
               .time = {.median = ms, .spread = 0.01 * ms},
               .stats = {.evaluations = evaluations,
                         .lane_steps = evaluations / lane_use,
                         .lane_use_all = lane_use,
                         .branch_coherence = 1},
               .agrees = true,
               .picture_number = 1,
               .subgroup_shape = {8, 4},
               .counted = counted};
    OK(floret_settings_set(&r->settings, "path", path, &err));
    OK(floret_settings_set(&r->settings, "layout", layout, &err));
    return r;
}

/* Ranks the rows that were added and checks the verdict, unless `expected` is NULL. The next row
 * starts a new list. */
static void check_verdict(const char *expected)
{
    row_span span = {rows, rows + row_count};
    row_count = 0;
    rank_rows(span);
    char found[2048] = "";
    FILE *stream = fmemopen(found, sizeof found, "w");
    assert_non_null(stream);
    write_verdict(stream, span, 5);
    fclose(stream);
    if (expected) assert_string_equal(found, expected);
}

TEST(a_layout_that_idles_more_loses_for_its_shape)
{
    add_row("single", "2x128", 5.6, 40, 0.78)->subgroup_shape = (floret_extent){2, 16};
    add_row("single", "8x8", 5, 40, 0.85);
    add_row("single", "8x32", 5.02, 40, 0.85);
    check_verdict(
        "Use 8x8 or 8x32 (tied). 2x128 is 12% slower: its subgroups are 2x16 pixels and keep "
        "78% of lanes busy, against 85%.");
    assert_true(rows[0].stats.rank == 3);
    assert_true(rows[1].stats.rank == 1);
    assert_true(rows[2].stats.rank == 1);
    CHECK_NEAR(rows[0].stats.time_ratio, 1.12, 1e-12);
}

TEST(a_reason_is_given_only_as_far_as_the_lane_steps_bear_it_out)
{
    static const struct {
        double ms, evaluations, lane_use;
        const char *verdict;
    } cases[] = {
        {1.5, 30, 0.8, "is 50% slower: it evaluates the formula 30.0 times a pixel, against 20.0"},
        {3, 30, 0.8,
         "takes 3.0 times as long, in part because it evaluates the formula 30.0 times a pixel, "
         "against 20.0"},
        {1.5, 20, 0.5, "is 50% slower: it keeps 50% of lanes busy in primary rays, against 80%"},
        {1.5, 20, 0.79, "is 50% slower, which its lane-steps do not explain"},
        {1.5, 15, 0.7, "is 50% slower, which its lane-steps do not explain"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        add_row("two-pass", "8x8", 1, 20, 0.8);
        add_row("lds", "8x8", cases[i].ms, cases[i].evaluations, cases[i].lane_use);
        char expected[256];
        snprintf(expected, sizeof expected, "Use two-pass. lds %s.", cases[i].verdict);
        check_verdict(expected);
    }
}

TEST(other_pictures_wrong_ones_and_repeats_do_not_compete)
{
    row *other = add_row("auto", "8x8", 0.25, 10, 0.8);
    other->picture_number = 2;
    other->visible_shortcuts = FLORET_SHORTCUT_SHARED_SHADOWS;
    row *wrong = add_row("lds", "8x8", 0.1, 1, 0.8);
    wrong->agrees = false;
    wrong->stats.moved = 0.25;
    wrong->stats.psnr = 12;
    row *winner = add_row("two-pass", "8x8", 1, 20, 0.8);
    add_row("two-pass", "8x32", 1, 20, 0.8)->original = winner;
    add_row("single", "8x8", 1.5, 30, 0.8);
    check_verdict("Use two-pass 8x8. single 8x8 is 50% slower: it evaluates the formula 30.0 times "
                  "a pixel, against 20.0. auto 8x8 takes 25% of the time, but is ranked apart for "
                  "its shadow shortcuts. lds 8x8 is wrong, and gets no rank: against single, 0% of "
                  "the pixels swap hit and miss, 25% move, and the PSNR is 12 dB. two-pass 8x32 "
                  "ran the same pipelines as two-pass 8x8.");
    assert_true(isnan(other->stats.rank) && isnan(wrong->stats.rank));
    assert_true(rows[3].stats.rank == 1 && rows[4].stats.rank == 2);
}

TEST(a_faster_rival_never_has_a_worse_rank)
{
    for (int trial = 0; trial < 300; trial++) {
        size_t count = 1 + random_below(ROW_CAPACITY);
        for (size_t i = 0; i < count; i++) {
            row *r = add_row("single", "8x8", random_between(1, 1.2), 20, random_between(0.5, 1));
            r->agrees = random_below(5) > 0;
            r->picture_number = 1 + random_below(3);
        }
        check_verdict(NULL);
        for (const row *a = rows; a < rows + count; a++) {
            assert_true(a->agrees || isnan(a->stats.rank));
            for (const row *b = rows; b < rows + count; b++)
                if (a->agrees && b->agrees && a->picture_number == b->picture_number &&
                    a->time.median < b->time.median)
                    assert_true(a->stats.rank <= b->stats.rank && a->stats.time_ratio >= 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layout_that_idles_more_loses_for_its_shape),
        cmocka_unit_test(a_reason_is_given_only_as_far_as_the_lane_steps_bear_it_out),
        cmocka_unit_test(other_pictures_wrong_ones_and_repeats_do_not_compete),
        cmocka_unit_test(a_faster_rival_never_has_a_worse_rank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
