/* floret render. */
#include "passes.h"

#include <math.h>

static const option render_options[] = {
    {"-o", "FILE", "a .png or .jpg, or a .pfm of linear light; SCENE.png by default", false},
    {"--pass", "NAME=FILE",
     "depth, normal, position, alpha, steps, lanes, waste, samples; repeatable", true},
    {"--heatmap", "FILE", "steps per pixel, coloured, with a legend", false},
    {"--count", "WHICH", "steps to show: march (default), cone, primary, lighting, all", false},
    {"--heatmap-max", "N", "the top of the scale, so that two heatmaps compare", false},
    {"--stats", "FILE", "times and counts, as JSON", false},
    {0},
};

typedef struct render_run {
    const arguments *args;
    floret_scene *scene;
    floret_settings settings;
    floret_renderer *renderer;
    outputs files;
    char default_path[512];
    const char *path;
    floret_format format;
    FILE *picture_stream, *stats_stream;
    floret_writer *writer;
    passes passes;
    progress progress;
    floret_result *plain, *counted;
} render_run;

static bool open_outputs(render_run *r, floret_error *err)
{
    const char *name = floret_scene_name(r->scene), *slash = strrchr(name, '/');
    snprintf(r->default_path, sizeof r->default_path, "%s.png", slash ? slash + 1 : name);
    r->path = argument(r->args, "-o") ? argument(r->args, "-o") : r->default_path;
    if (!floret_format_of(r->path, &r->format, err)) return false;
    r->picture_stream = outputs_add(&r->files, r->path, err);
    if (!r->picture_stream || !passes_open(&r->passes, r->args, &r->files, err)) return false;
    const char *stats = argument(r->args, "--stats");
    if (!stats) return true;
    if (!argument(r->args, "--profile")) r->settings.profile = FLORET_PROFILE_FINE;
    r->stats_stream = outputs_add(&r->files, stats, err);
    return r->stats_stream != NULL;
}

static bool resolve_settings(render_run *r, floret_error *err)
{
    floret_settings asked = r->settings;
    if (!floret_renderer_resolve(r->renderer, &r->settings, err)) return false;
    if (!r->settings.layout.width && (asked.layout.width || asked.order))
        print_warning(NULL, "--layout and --order do nothing on a fragment path, where the "
                            "rasteriser groups the pixels");
    else if (asked.order && asked.order != r->settings.order)
        print_warning(NULL, "an lds group is one-dimensional and has no native order; using rows");
    floret_extent size = {r->settings.region.width, r->settings.region.height};
    r->writer = floret_writer_create(r->picture_stream, r->path, r->format, size, err);
    return r->writer != NULL;
}

static bool on_rows(void *user, const floret_image *rows, floret_error *err)
{
    return floret_writer_add_rows(((render_run *)user)->writer, rows, err);
}

static bool on_progress(void *user, double done)
{
    return progress_show(&((render_run *)user)->progress, done);
}

static floret_result *run_job(render_run *r, const char *label, floret_job job, floret_error *err)
{
    job.on_progress = on_progress;
    job.user = r;
    r->progress = progress_start(label, r->args);
    floret_result *result = floret_render(r->renderer, r->scene, &r->settings, &job, err);
    progress_end(&r->progress);
    return result;
}

/* Counting goes first, so that it warms the GPU up for the render that is timed. */
static bool render(render_run *r, floret_error *err)
{
    if (r->stats_stream || r->passes.counted_layers) {
        r->counted = run_job(r, "counting",
                             FLORET_JOB(.layers = r->passes.counted_layers, .count = true), err);
        if (!r->counted) return false;
    }
    bool is_linear = r->format == FLORET_FORMAT_PFM;
    floret_job job = FLORET_JOB(.layers = r->passes.plain_layers);
    if (is_linear)
        job.layers |= FLORET_LAYER_BIT(FLORET_LAYER_LINEAR);
    else
        job.on_rows = on_rows;
    r->plain = run_job(r, "rendering", job, err);
    return r->plain &&
           (!is_linear || on_rows(r, floret_result_layer(r->plain, FLORET_LAYER_LINEAR), err));
}

static json_t *stats_json(const render_run *r)
{
    const floret_result *timed = r->plain, *counted = r->counted;
    const floret_settings *s = timed->settings;
    json_t *pass_list = json_array();
    for (size_t i = 0; floret_result_pass(timed, i); i++) {
        const floret_pass *pass = floret_result_pass(timed, i);
        json_array_append_new(pass_list, json_pack("{ss so}", "name", pass->name, "gpu_ms",
                                                   json_figure(pass->gpu_ms)));
    }
    // clang-format off
    return json_pack(
        "{so so si si si so ss ss ss ss ss ss so so so so si so s{so so so} so so so sI}",
        "device", json_text(floret_renderer_device(r->renderer)->name),
        "scene", json_text(floret_scene_name(r->scene)),
        "width", s->region.width, "height", s->region.height, "samples", timed->samples,
        "mean_samples", json_figure(counted->mean_samples),
        "aa", timed->aa,
        "path", setting_of(s, "path").text,
        "layout", setting_of(s, "layout").text,
        "order", setting_of(s, "order").text,
        "shortcuts", setting_of(s, "shortcuts").text,
        "precision", "single",
        "gpu_ms", json_figure(timed->gpu_ms),
        "passes", pass_list,
        "idle_ms", json_figure(timed->idle_ms),
        "longest_submit_ms", json_figure(timed->longest_submit_ms),
        "submissions", timed->submissions,
        "evaluations_per_pixel", json_figure(total_evaluations(counted)),
        "evaluations",
            "cone", json_figure(counted->cone_evaluations),
            "primary", json_figure(counted->primary_evaluations),
            "lighting", json_figure(counted->lighting_evaluations),
        "hit_fraction", json_figure(counted->hit_fraction),
        "out_of_steps_fraction", json_figure(timed->out_of_steps_fraction),
        "lane_use", json_figure(counted->lane_use),
        "gpu_memory_bytes", (json_int_t)timed->gpu_memory_bytes);
    // clang-format on
}

static void report(const render_run *r)
{
    const floret_result *result = r->plain;
    const floret_settings *s = result->settings;
    fprintf(stderr, "wrote %s: %ux%u, %u sample%s, path %s", r->path, s->region.width,
            s->region.height, result->samples, result->samples == 1 ? "" : "s",
            setting_of(s, "path").text);
    if (!isnan(result->gpu_ms)) fprintf(stderr, ", GPU %.2f ms", result->gpu_ms);
    for (size_t i = 0; floret_result_pass(result, i); i++) {
        const floret_pass *pass = floret_result_pass(result, i);
        if (!isnan(pass->gpu_ms)) fprintf(stderr, ", %s %.2f ms", pass->name, pass->gpu_ms);
    }
    fputc('\n', stderr);
}

static bool run_steps(render_run *r, floret_error *err)
{
    if (!read_settings(r->args, &r->settings, err)) return false;
    r->scene = open_scene(argument_at(r->args, NULL, 0), r->args, err);
    catch_interrupts();
    if (!r->scene || !open_outputs(r, err)) return false;
    r->renderer = open_renderer(r->args, err);
    return r->renderer && resolve_settings(r, err) && render(r, err) &&
           passes_write(&r->passes, r->plain, r->counted, err) &&
           (!r->stats_stream || write_json(r->stats_stream, stats_json(r), err)) &&
           outputs_commit(&r->files, err);
}

static bool run_render(const arguments *args, floret_error *err)
{
    render_run r = {.args = args, .settings = FLORET_SETTINGS(.path = FLORET_PATH_AUTO)};
    bool ok = run_steps(&r, err);
    if (ok && !argument(args, "--quiet")) report(&r);
    floret_result_destroy(&r.plain);
    floret_result_destroy(&r.counted);
    floret_writer_destroy(&r.writer);
    outputs_destroy(&r.files);
    floret_renderer_destroy(&r.renderer);
    floret_scene_destroy(&r.scene);
    return ok;
}

const command render_command = {
    .name = "render",
    .operands = "SCENE [options]",
    .summary = "Render a picture, 1920x1080 by default",
    .least_operands = 1,
    .most_operands = 1,
    .tables = {render_options, scene_options, tracing_options, device_options},
    .run = run_render,
};
