#include "bench_options.h"

#include "arrays.h"
#include "errors.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const option bench_option_table[] = {
    {.name = "--paths",
     .value = "LIST",
     .group = GROUP_COMPARISON,
     .help = "The tracing paths to compare, with commas between them. A .comp file of your own "
             "may be among them. The default is all the built-in ones.",
     .choices_of_setting = "path"},
    {.name = "--layouts",
     .value = "LIST",
     .group = GROUP_COMPARISON,
     .help = "The workgroup layouts to compare. The default is 8x8,8x32,2x128."},
    {.name = "--vary",
     .value = "KEY=A,B",
     .group = GROUP_COMPARISON,
     .help = "Also compare these values of a scene key or a setting, such as block, order, "
             "shortcuts, march or threads. If the values have commas, put semicolons between "
             "them.",
     .repeats = true},
    {.name = "--size",
     .value = "WxH",
     .group = GROUP_COMPARISON,
     .help = "The size of the image. The default is 1920x1080 on a discrete GPU, 960x540 on "
             "another, and 256x144 on a software driver."},
    {.name = "--repeats",
     .value = "N",
     .group = GROUP_COMPARISON,
     .help = "How often each row is timed. The default is 15, or 5 on a software driver."},
    {.name = "--reference",
     .value = "N",
     .group = GROUP_COMPARISON,
     .help = "Also measure each picture's error against one that has N samples."},
    {.name = "--kernels",
     .group = GROUP_COMPARISON,
     .help = "Compare no scenes, but the reductions, the histograms, two kernels of the mesher "
             "and the levels of --profile."},
    {.name = "--details",
     .group = GROUP_REPORTS,
     .help = "Print every column, and for every row the lines of the formula that leave the most "
             "lanes idle."},
    {.name = "--html",
     .value = "FILE",
     .group = GROUP_REPORTS,
     .help = "Write a report with charts and maps, for a web browser."},
    {.name = "--json",
     .value = "FILE",
     .group = GROUP_REPORTS,
     .help = "Write every figure as JSON, which --baseline can read."},
    {.name = "--csv",
     .value = "FILE",
     .group = GROUP_REPORTS,
     .help = "Write the table as CSV, for a spreadsheet."},
    {.name = "--baseline",
     .value = "FILE",
     .group = GROUP_REPORTS,
     .help = "Compare with the JSON report of an earlier run, or of another GPU. Its image size "
             "becomes the default."},
    {.name = "--fail-over",
     .value = "PERCENT",
     .group = GROUP_REPORTS,
     .help = "With --baseline, end with status 1 if a row is more than this much slower, or if "
             "its picture is wrong."},
    {0},
};

/* Values that hold commas, such as vectors, are separated by semicolons. */
static bool split_values(const char *list, axis *a, floret_error *err)
{
    const char *separator = strchr(list, ';') ? ";" : ",";
    do {
        size_t length = strcspn(list, separator);
        if (a->count == MAX_AXIS_VALUES || length >= sizeof a->values[0])
            return REFUSE(err, "%s: too many values, or one too long; the limits are %d and %d",
                          a->key, MAX_AXIS_VALUES, FLORET_VALUE_TEXT_SIZE - 1);
        snprintf(a->values[a->count++], sizeof a->values[0], "%.*s", (int)length, list);
        list += length;
    } while (*list++);
    return true;
}

static bool varies(const bench_options *options, const char *key)
{
    for (size_t i = 0; i < options->axis_count; i++)
        if (strcmp(options->axes[i].key, key) == 0) return true;
    return false;
}

static axis *add_axis(bench_options *options, const char *key)
{
    axis *added = &options->axes[options->axis_count++];
    snprintf(added->key, sizeof added->key, "%s", key);
    return added;
}

static bool read_varied(const arguments *args, bench_options *options, floret_error *err)
{
    word_list given;
    argument_list(args, "--vary", &given);
    for (size_t i = 0; i < given.count; i++) {
        if (i == MAX_VARIED) return REFUSE(err, "--vary: at most %d", MAX_VARIED);
        assignment vary;
        if (!split_assignment(given.words[i], "--vary KEY=A,B", &vary, err)) return false;
        axis *varied = add_axis(options, vary.name);
        varied->is_varied = true;
        if (!split_values(vary.value, varied, err)) return false;
    }
    return true;
}

/* Lists every path of the library. Auto goes last, after those that it is compared with. */
static void list_all_paths(axis *paths)
{
    for (const char *const *name = floret_setting_choices("path"); *name; name++)
        if (strcmp(*name, "auto") != 0)
            snprintf(paths->values[paths->count++], sizeof paths->values[0], "%s", *name);
    snprintf(paths->values[paths->count++], sizeof paths->values[0], "auto");
}

/* `list` is the value of --paths, or NULL. --path or --vary takes the place of that option. */
static bool read_paths(const char *list, bench_options *options, floret_error *err)
{
    if (options->tracing.has_path || varies(options, "path"))
        return !list || REFUSE(err, "--paths: the path is chosen twice");
    axis *paths = add_axis(options, "path");
    if (list) return split_values(list, paths, err);
    paths->is_default = true;
    list_all_paths(paths);
    return true;
}

/* `list` is the value of --layouts, or NULL. --layout or --vary takes the place of that option. */
static bool read_layouts(const char *list, bench_options *options, floret_error *err)
{
    if (options->tracing.has_layout || varies(options, "layout") || varies(options, "threads"))
        return !list || REFUSE(err, "--layouts: the layout is chosen twice");
    axis *layouts = add_axis(options, "layout");
    layouts->is_default = !list;
    return split_values(list ? list : "8x8,8x32,2x128", layouts, err);
}

static void read_scene_names(const arguments *args, word_list *names)
{
    static const char *const views[] = {"bench/bulb", "bench/bulb-close", "bench/box",
                                        "bench/menger", NULL};
    argument_list(args, NULL, names);
    if (names->count > 0) return;
    memcpy(names->words, views, sizeof views);
    names->count = COUNT_OF(views) - 1;
}

static void read_reports(const arguments *args, bench_options *options)
{
    options->json = argument_text(args, "--json");
    options->csv = argument_text(args, "--csv");
    options->html = argument_text(args, "--html");
    if (options->json || options->csv || options->html || options->kernels) return;
    options->json = "floret-bench.json";
    options->csv = "floret-bench.csv";
    options->html = "floret-bench.html";
}

static bool read_baseline(const arguments *args, bench_options *options, floret_error *err)
{
    options->baseline = argument_text(args, "--baseline");
    options->fail_over_percent = NAN;
    if (!argument_number(args, "--fail-over", 0, 1e9, &options->fail_over_percent, err))
        return false;
    if (isnan(options->fail_over_percent) || options->baseline) return true;
    return REFUSE(err, "--fail-over needs --baseline OLD.json, the run to compare with");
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

bool bench_options_read(const arguments *args, bench_options *options, floret_error *err)
{
    options->command_line = args;
    options->device = device_options_read(args);
    options->kernels = argument_is_given(args, "--kernels");
    read_reports(args, options);
    double repeats = 0;
    if (!argument_whole_number(args, "--repeats", 1, MAX_REPEATS, &repeats, err)) return false;
    if (!argument_number(args, "--reference", 1, 1e6, &options->reference_samples, err))
        return false;
    options->repeats = (size_t)repeats;
    if (options->kernels) return check_kernel_arguments(args, err);

    options->details = argument_is_given(args, "--details");
    options->march = argument_text(args, "--march");
    options->dump = argument_text(args, "--dump");
    if (!read_baseline(args, options, err)) return false;
    read_scene_names(args, &options->scene_names);
    if (!scene_options_read(args, &options->scene, err)) return false;
    if (!tracing_options_read(args, &options->tracing, err)) return false;
    if (!read_varied(args, options, err)) return false;
    if (!read_paths(argument_text(args, "--paths"), options, err)) return false;
    return read_layouts(argument_text(args, "--layouts"), options, err);
}
