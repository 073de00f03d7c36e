/* `floret tune` finds the layout, order and reduction that suit this device. */
#include "arguments.h"
#include "arrays.h"
#include "benchmark.h"
#include "commands.h"
#include "device_options.h"
#include "measure.h"
#include "progress.h"
#include "queries.h"
#include "reductions.h"
#include "statistics.h"
#include "sys_signals.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>

/* The first is the default. Another replaces it only if it is faster by the share min_gain. */
static const struct candidate {
    floret_extent layout;
    floret_order order;
} candidates[] = {
    {{8, 8}, FLORET_ORDER_NATIVE},   {{8, 8}, FLORET_ORDER_MORTON},
    {{8, 8}, FLORET_ORDER_COLUMNS},  {{8, 4}, FLORET_ORDER_NATIVE},
    {{4, 16}, FLORET_ORDER_ROWS},    {{8, 16}, FLORET_ORDER_NATIVE},
    {{16, 8}, FLORET_ORDER_MORTON},  {{8, 32}, FLORET_ORDER_NATIVE},
    {{16, 16}, FLORET_ORDER_MORTON}, {{16, 16}, FLORET_ORDER_NATIVE},
    {{2, 128}, FLORET_ORDER_ROWS},   {{32, 16}, FLORET_ORDER_MORTON},
};
enum { CANDIDATES = COUNT_OF(candidates) };
static const double min_gain = 0.01;

typedef struct scores {
    double log_ms[CANDIDATES]; /* summed over the views; NaN for a disqualified candidate */
    size_t views;
} scores;

/* Tuning must never change a pixel, so this disqualifies a candidate whose picture differs. */
static bool drop_changed_pictures(benchmark *b, const size_t *candidate_of, scores *s,
                                  floret_error *err)
{
    floret_job job = job_to_compare(b->rows[0].scene);
    floret_result *reference =
        benchmark_render(b, b->rows[0].scene, &b->rows[0].settings, job, err);
    bool ok = reference != NULL;
    for (size_t i = 1; ok && i < b->row_count; i++) {
        floret_result *result =
            benchmark_render(b, b->rows[i].scene, &b->rows[i].settings, job, err);
        ok = result != NULL;
        if (ok && !isinf(compare_results(reference, result, 90).psnr))
            s->log_ms[candidate_of[i]] = NAN;
        floret_result_destroy(&result);
    }
    floret_result_destroy(&reference);
    return ok;
}

static bool score_view(benchmark *b, const char *view, scores *s, floret_error *err)
{
    const floret_device *device = floret_renderer_device(b->renderer);
    row r = {.scene = floret_scene_load(view, err), .settings = settings_for_device(device)};
    size_t candidate_of[CANDIDATES] = {0};
    bool ok = r.scene != NULL;
    for (size_t i = 0; ok && i < CANDIDATES; i++) {
        r.settings.layout = candidates[i].layout;
        r.settings.order = candidates[i].order;
        candidate_of[b->row_count] = i;
        if (r.settings.layout.width * r.settings.layout.height <= device->max_group_threads)
            ok = benchmark_add_row(b, &r, err);
        else
            s->log_ms[i] = NAN;
    }
    if (ok) ok = drop_changed_pictures(b, candidate_of, s, err);
    if (ok) ok = time_interleaved(b, (row_span){b->rows, b->rows + b->row_count}, err);
    for (size_t i = 0; ok && i < b->row_count; i++)
        s->log_ms[candidate_of[i]] += log(b->rows[i].time.median);
    s->views++;
    floret_scene_destroy(&r.scene);
    benchmark_clear_rows(b);
    return ok;
}

static void choose_workgroup(const scores *s, floret_settings *best)
{
    size_t winner = 0;
    double min_ms = exp(s->log_ms[0] / (double)s->views) * (1 - min_gain);
    printf("%-8s %-8s %s\n", "layout", "order", "ms, geometric mean of the views");
    for (size_t i = 0; i < CANDIDATES; i++) {
        floret_settings named =
            FLORET_SETTINGS(.layout = candidates[i].layout, .order = candidates[i].order);
        double ms = exp(s->log_ms[i] / (double)s->views);
        printf("%-8s %-8s ", setting_of(&named, "layout").text, setting_of(&named, "order").text);
        if (isnan(ms))
            puts("out: too large, or it changes pixels");
        else
            printf("%.3f\n", ms);
        if (ms < min_ms) {
            min_ms = ms;
            winner = i;
        }
    }
    best->layout = candidates[winner].layout;
    best->order = candidates[winner].order;
}

static bool choose_reduction(benchmark *b, floret_settings *best, floret_error *err)
{
    sum_trial trials[MAX_SUM_TRIALS];
    size_t count = try_reductions(b, false, trials, err);
    double min_ms = INFINITY;
    for (const sum_trial *t = trials; t < trials + count; t++) {
        if (!t->correct || t->time.median >= min_ms) continue;
        min_ms = t->time.median;
        best->reduce_threads = t->threads;
        best->reduce_items = t->items;
    }
    return count > 0;
}

static bool tune(benchmark *b, bool quiet, floret_error *err)
{
    static const char *const views[] = {"bench/bulb-close", "bench/box", "bench/menger"};
    bool software = is_software_device(floret_renderer_device(b->renderer));
    b->repeats = software ? 3 : 15;
    size_t renders = COUNT_OF(views) * CANDIDATES * (b->repeats + 1);
    b->work_total = (double)renders;
    b->progress = progress_start("tuning layouts", quiet);
    scores s = {0};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (!score_view(b, views[i], &s, err)) return false;
    b->progress = progress_start("tuning the reduction", quiet);
    floret_settings best = FLORET_SETTINGS(.path = FLORET_PATH_AUTO);
    if (!choose_reduction(b, &best, err)) return false;
    progress_end(&b->progress);
    choose_workgroup(&s, &best);
    if (!floret_renderer_remember(b->renderer, &best, err)) return false;
    printf("\nOn %s, auto now uses --layout %s --order %s --reduce-threads %u --reduce-items %u\n",
           floret_renderer_device(b->renderer)->name, setting_of(&best, "layout").text,
           setting_of(&best, "order").text, best.reduce_threads, best.reduce_items);
    return true;
}

static bool run_tune(const arguments *args, floret_error *err)
{
    sys_catch_interrupts();
    device_options options = device_options_read(args);
    benchmark b = {.renderer = open_renderer(&options, err)};
    if (!b.renderer) return false;
    bool ok = tune(&b, options.quiet, err);
    progress_end(&b.progress);
    floret_renderer_destroy(&b.renderer);
    return ok;
}

static const example examples[] = {
    {.purpose = "Tune the default device.", .line = "floret tune"},
    {.purpose = "Tune the device that has the number 0 in `floret devices`.",
     .line = "floret tune --device 0"},
    {0},
};

const command tune_command = {
    .name = "tune",
    .operands = "[options]",
    .summary = "Find and remember this device's fastest settings",
    .description = "It times workgroup layouts and reductions, and stores the best under "
                   "~/.config/floret. The auto path uses them from then on. They change no pixel.",
    .tables = {device_option_table},
    .examples = examples,
    .run = run_tune,
};
