#include "bench.h"

#include "bench_options.h"
#include "benchmark.h"
#include "console.h"
#include "device_options.h"
#include "file_set.h"
#include "kernels.h"
#include "measure.h"
#include "outputs.h"
#include "progress.h"
#include "queries.h"
#include "report_html.h"
#include "report_text.h"
#include "rows.h"
#include "scene_options.h"
#include "sys_signals.h"
#include "tracing_options.h"

#include <floret.h>
#include <stdio.h>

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

static bool bench_scenes(benchmark *b, const bench_options *options, const reports *to,
                         floret_error *err)
{
    if (!rows_create(b, options, err)) return false;
    if (!measure_rows(b, err)) return false;
    progress_end(&b->progress);
    report_table(b, stdout);
    if (to->csv) report_csv(b, to->csv);
    if (to->json && !report_json(b, to->json, err)) return false;
    return !to->html || report_html(b, to->html, err);
}

static bool measure_and_report(benchmark *b, const bench_options *options, reports *to,
                               floret_error *err)
{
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
        options->kernels ? bench_kernels(b, to->json, err) : bench_scenes(b, options, to, err);
    if (!ok) return false;
    return outputs_commit(&to->files, err);
}

static bool run_bench(const arguments *args, floret_error *err)
{
    static bench_options options;
    if (!bench_options_read(args, &options, err)) return false;
    sys_catch_interrupts();
    benchmark b = {0};
    reports to = {0};
    bool ok = measure_and_report(&b, &options, &to, err);
    progress_end(&b.progress);
    fflush(stdout);
    if (ok && !options.device.quiet)
        for (size_t i = 0; i < to.files.count; i++)
            print_escaped(stderr, "wrote %s\n", to.files.paths[i]);
    outputs_destroy(&to.files);
    file_set_destroy(&b.files);
    benchmark_clear_rows(&b);
    floret_renderer_destroy(&b.renderer);
    return ok;
}

const command bench_command = {
    .name = "bench",
    .operands = "[SCENE...] [options]",
    .summary = "Compare paths and layouts, on the four benchmark views by default",
    .max_operands = MAX_ARGUMENTS,
    .tables = {bench_option_table, scene_option_table, tracing_option_table, device_option_table},
    .run = run_bench,
};
