/* `floret bench` compares paths, layouts and other variants of scenes. */
#include "arguments.h"
#include "baseline.h"
#include "bench_options.h"
#include "benchmark.h"
#include "commands.h"
#include "console.h"
#include "counts.h"
#include "device_options.h"
#include "errors.h"
#include "file_set.h"
#include "kernels.h"
#include "measure.h"
#include "outputs.h"
#include "pictures.h"
#include "progress.h"
#include "queries.h"
#include "ranking.h"
#include "report_data.h"
#include "report_html.h"
#include "report_text.h"
#include "rows.h"
#include "scene_options.h"
#include "sys_signals.h"
#include "tracing_options.h"
#include "verdict.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A stream is NULL for a report that is not wanted. */
typedef struct reports {
    outputs files;
    FILE *json, *csv, *html;
} reports;

static bool open_report(benchmark *b, outputs *files, const char *path, FILE **stream,
                        floret_error *err)
{
    if (!path) return true;
    if (!file_set_add_output(&b->files, path, err)) return false;
    *stream = outputs_add(files, path, err);
    return *stream != NULL;
}

static bool measure_rows(benchmark *b, floret_error *err)
{
    /* Each row is rendered for its picture, its counts and its maps, and twice in each timed
     * round. */
    enum { UNTIMED_RENDERS = 3 };
    b->work_total = (double)(b->row_count * (2 * b->repeats + UNTIMED_RENDERS));
    for (row_span rows = {0}; next_scene(b, &rows);) {
        if (!check_pictures(b, rows, err)) return false;
        for (row *r = rows.first; r < rows.end; r++)
            if (!count_row(b, r, err)) return false;
        if (!time_interleaved(b, rows, err)) return false;
        rank_rows(rows);
    }
    return true;
}

/* Returns the text of report.verdict for the caller to free, or NULL if memory runs out. */
static char *make_verdict(const benchmark *b, const baseline *old)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream) return NULL;
    if (old->report) write_baseline_verdict(stream, old, b);
    bool has_several_scenes = b->rows[0].scene_number != b->rows[b->row_count - 1].scene_number;
    for (row_span rows = {0}; next_scene(b, &rows);) {
        if (old->report || rows.first > b->rows) fputc('\n', stream);
        if (has_several_scenes) fprintf(stream, "%s: ", floret_scene_name(rows.first->scene));
        write_verdict(stream, rows, b->repeats);
    }
    fclose(stream);
    return text;
}

static bool write_reports(const report *all, const bench_options *options, const reports *to,
                          floret_error *err)
{
    size_t wrong = 0;
    for (size_t i = 0; i < all->measured->row_count; i++)
        wrong += !all->measured->rows[i].agrees;
    if (wrong > 0 && isnan(options->fail_over_percent))
        print_warning_line(
            "%zu of the rows disagree with the path single; with --baseline and --fail-over "
            "that would fail the run",
            wrong);
    report_text(all, options->details, stdout);
    if (to->csv) report_csv(all, to->csv);
    if (to->json && !report_json(all, to->json, err)) return false;
    return !to->html || report_html(all, to->html, err);
}

static bool bench_scenes(benchmark *b, const bench_options *options, const baseline *old,
                         const reports *to, floret_error *err)
{
    floret_settings settings = settings_for_device(floret_renderer_device(b->renderer));
    if (old->report) baseline_suggest_size(old, &settings);
    if (!rows_create(b, options, settings, err)) return false;
    if (old->report && !baseline_check_rows(old, b, err)) return false;
    if (!dump_open(&b->dump, options->dump, &b->files, err)) return false;
    if (!measure_rows(b, err)) return false;
    progress_end(&b->progress);
    if (old->report) baseline_compare(old, b);
    char *verdict = make_verdict(b, old);
    if (!verdict) return FAIL(err, "out of memory");
    report all = {.measured = b,
                  .command_line = options->command_line,
                  .verdict = verdict,
                  .has_baseline = old->report != NULL};
    bool ok = write_reports(&all, options, to, err);
    free(verdict);
    return ok;
}

static bool open_baseline(benchmark *b, const bench_options *options, baseline *old,
                          floret_error *err)
{
    if (!options->baseline) return true;
    if (!baseline_open(old, options->baseline, options->fail_over_percent, err)) return false;
    if (options->json && is_same_file(options->json, options->baseline))
        return REFUSE(err,
                      "%s is the baseline, and this run's report would replace it; rename it, "
                      "or give --json another name",
                      options->baseline);
    return file_set_add_input(&b->files, options->baseline, err);
}

static bool measure_and_report(benchmark *b, const bench_options *options, baseline *old,
                               reports *to, floret_error *err)
{
    if (!open_baseline(b, options, old, err)) return false;
    if (!open_report(b, &to->files, options->json, &to->json, err)) return false;
    if (!open_report(b, &to->files, options->csv, &to->csv, err)) return false;
    if (!open_report(b, &to->files, options->html, &to->html, err)) return false;
    b->renderer = open_renderer(&options->device, err);
    if (!b->renderer) return false;

    size_t default_repeats = is_software_device(floret_renderer_device(b->renderer)) ? 5 : 15;
    b->repeats = options->repeats ? options->repeats : default_repeats;
    b->reference_samples = options->reference_samples;
    b->keeps_images = to->html != NULL;
    b->progress = progress_start("measuring", options->device.quiet);
    bool ok =
        options->kernels ? bench_kernels(b, to->json, err) : bench_scenes(b, options, old, to, err);
    if (!ok) return false;
    return outputs_commit(&to->files, err);
}

static bool run_bench(const arguments *args, floret_error *err)
{
    static bench_options options;
    if (!bench_options_read(args, &options, err)) return false;
    sys_catch_interrupts();
    benchmark b = {0};
    baseline old = {0};
    reports to = {0};
    bool ok = measure_and_report(&b, &options, &old, &to, err);
    progress_end(&b.progress);
    fflush(stdout);
    if (ok && !options.device.quiet)
        for (size_t i = 0; i < to.files.count; i++)
            print_escaped(stderr, "wrote %s\n", to.files.paths[i]);
    if (!options.device.quiet) dump_report(&b.dump);
    /* A run that --fail-over fails still leaves its reports, which say why. */
    if (ok) ok = baseline_check_gate(&old, &b, err);
    outputs_destroy(&to.files);
    baseline_close(&old);
    dump_close(&b.dump);
    file_set_destroy(&b.files);
    benchmark_clear_rows(&b);
    user_shaders_destroy(&b.shaders);
    floret_renderer_destroy(&b.renderer);
    return ok;
}

static const example examples[] = {
    {.purpose = "Compare every path and three layouts on one view.",
     .line = "floret bench bench/menger"},
    {.purpose = "Find out what the size of a block does to one path.",
     .line = "floret bench bench/bulb --paths two-pass --layouts 8x8 --vary block=2,4,8"},
    {.purpose = "Keep the figures from before a change.",
     .line = "floret bench bench/menger --json before.json"},
    {.purpose = "After the change, fail if any row is over 5% slower.",
     .line = "floret bench bench/menger --baseline before.json --fail-over 5"},
    {0},
};

const command bench_command = {
    .name = "bench",
    .operands = "[SCENE...] [options]",
    .summary = "Time the ways of tracing a scene, and say which wins and why",
    .description = "Each combination of scene, path and layout is a row of the report. Without a "
                   "SCENE it measures the four benchmark views. Unless you name a report, it "
                   "writes floret-bench.html, .json and .csv.",
    .max_operands = MAX_ARGUMENTS,
    .tables = {bench_option_table, scene_option_table, picture_option_table, tracing_option_table,
               shader_option_table, device_option_table},
    .examples = examples,
    .run = run_bench,
};
