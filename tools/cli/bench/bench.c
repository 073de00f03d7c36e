/* floret bench. */
#include "bench.h"

#include <math.h>

static const option bench_options[] = {
    {"--paths", "A,B", "all of them by default", false},
    {"--layouts", "A,B", "8x8,8x32,2x128 by default", false},
    {"--vary", "KEY=A,B", "a scene key, order, shortcuts, threads, pitch...; repeatable", true},
    {"--repeats", "N", "timed runs of each row", false},
    {"--reference", "N", "also give each picture's error against one of N samples", false},
    {"--json", "FILE", "with none of these three, floret-bench.json, .csv and .html", false},
    {"--csv", "FILE", "", false},
    {"--html", "FILE", "", false},
    {"--kernels", NULL, "compare the reductions, the histograms and the profile levels instead",
     false},
    {0},
};

enum { JSON, CSV, HTML, REPORT_KINDS };

static bool open_reports(bench *b, outputs *files, FILE *streams[REPORT_KINDS], floret_error *err)
{
    const arguments *args = b->args;
    const char *paths[] = {argument(args, "--json"), argument(args, "--csv"),
                           argument(args, "--html")};
    static const char *const usual[] = {"floret-bench.json", "floret-bench.csv",
                                        "floret-bench.html"};
    bool use_usual = !paths[JSON] && !paths[CSV] && !paths[HTML] && !argument(args, "--kernels");
    for (size_t i = 0; i < REPORT_KINDS; i++) {
        const char *path = use_usual ? usual[i] : paths[i];
        if (path && !file_set_add_output(&b->files, path, err)) return false;
        streams[i] = path ? outputs_add(files, path, err) : NULL;
        if (path && !streams[i]) return false;
    }
    return true;
}

static bool check_kernel_arguments(const arguments *args, floret_error *err)
{
    static const char *const taken[] = {"--kernels",  "--repeats", "--json", "--device",
                                        "--validate", "--quiet",   NULL};
    for (const struct argument *a = args->list; a < args->list + args->count; a++)
        if (!a->name || floret_find_name(a->name, taken, "option", NULL) < 0)
            return REFUSE(err, "--kernels does not take %s", a->name ? a->name : "a scene");
    return true;
}

static bool bench_scenes(bench *b, FILE *streams[REPORT_KINDS], floret_error *err)
{
    b->keeps_images = streams[HTML] != NULL;
    if (!rows_create(b, err) || !measure_rows(b, err)) return false;
    progress_end(&b->progress);
    report_table(b, stdout);
    if (streams[CSV]) report_csv(b, streams[CSV]);
    return (!streams[JSON] || report_json(b, streams[JSON], err)) &&
           (!streams[HTML] || report_html(b, streams[HTML], err));
}

static bool run_steps(bench *b, outputs *files, floret_error *err)
{
    bool kernels = argument(b->args, "--kernels") != NULL;
    double repeats = 0;
    FILE *streams[REPORT_KINDS];
    catch_interrupts();
    if (!argument_number(b->args, "--repeats", 1, MAX_REPEATS, &repeats, err)) return false;
    if (!argument_number(b->args, "--reference", 1, 1e6, &b->reference_samples, err)) return false;
    if (repeats != floor(repeats)) return REFUSE(err, "--repeats: expected a whole number");
    if ((kernels && !check_kernel_arguments(b->args, err)) || !open_reports(b, files, streams, err))
        return false;
    b->renderer = open_renderer(b->args, err);
    if (!b->renderer) return false;
    bool software = strcmp(floret_renderer_device(b->renderer)->kind, "software") == 0;
    size_t usual_repeats = software ? 5 : 15;
    b->repeats = repeats > 0 ? (size_t)repeats : usual_repeats;
    b->progress = progress_start("measuring", b->args);
    return (kernels ? bench_kernels(b, streams[JSON], err) : bench_scenes(b, streams, err)) &&
           outputs_commit(files, err);
}

static bool run_bench(const arguments *args, floret_error *err)
{
    bench b = {.args = args};
    outputs files = {0};
    bool ok = run_steps(&b, &files, err);
    progress_end(&b.progress);
    fflush(stdout);
    for (size_t i = 0; ok && i < files.count && !argument(args, "--quiet"); i++)
        print_escaped(stderr, "wrote %s\n", files.paths[i]);
    outputs_destroy(&files);
    file_set_destroy(&b.files);
    rows_destroy(&b);
    floret_renderer_destroy(&b.renderer);
    return ok;
}

const command bench_command = {
    .name = "bench",
    .operands = "[SCENE...] [options]",
    .summary = "Compare paths and layouts, on the four benchmark views by default",
    .most_operands = MAX_ARGUMENTS,
    .tables = {bench_options, scene_options, tracing_options, device_options},
    .run = run_bench,
};
