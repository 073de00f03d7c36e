#include "exports.h"

#include "control_names.h"
#include "file_settings.h"
#include "frame_names.h"
#include "job.h"
#include "mesh_arguments.h"
#include "messages.h"
#include "paths.h"
#include "queries.h"

#include <SDL.h>
#include <errno.h>
#include <floret.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

floret_extent export_extent(const viewer *v)
{
    floret_settings settings = FLORET_SETTINGS(.width = 1920, .height = 1080);
    floret_settings_set(&settings, "size", v->export.size, NULL);
    return (floret_extent){settings.width, settings.height};
}

bool exports_film(const viewer *v)
{
    const char *path = v->export.path;
    return names_video(path) || placeholder_in(path) >= PLACEHOLDER_PLAIN;
}

bool exports_mesh(const viewer *v)
{
    return names_mesh(v->export.path);
}

bool exports_16_bits(const viewer *v)
{
    return v->export.has_16_bits && has_ending(v->export.path, ".png");
}

/* Puts a copy of the scene in a new folder. Returns false, with a note, if that fails or a job is
 * running. */
static bool prepare(viewer *v)
{
    job *j = &v->job;
    if (j->process) {
        show_note(&v->messages, "Wait for the export or benchmark that is running, or cancel it");
        return false;
    }
    if (v->messages.is_error_of_job) v->messages.error[0] = '\0';
    floret_error err;
    if (job_create_folder(j, &err)) {
        if (save_with_settings(v, j->scene_path, true, &err)) return true;
        job_remove_folder(j);
    }
    show_note(&v->messages, "%s", err.message);
    return false;
}

static void start(viewer *v, const char *verb, const char *const *options)
{
    floret_error err;
    if (job_start(&v->job, verb, floret_renderer_device(v->renderer)->index, options, &err)) return;
    job_remove_folder(&v->job);
    show_note(&v->messages, "%s", err.message);
}

void start_export(viewer *v, const char *path)
{
    job *j = &v->job;
    if (!prepare(v)) return;
    snprintf(j->result_path, sizeof j->result_path, "%s", path);
    if (names_mesh(path)) {
        mesh_arguments args;
        list_mesh_arguments(&v->export.mesh, j->result_path, &args);
        start(v, "mesh", args.list);
        return;
    }
    j->found_checkpoint = floret_checkpoint_exists(checkpoint_path_of(path).text);
    /* With --size, `floret render` ignores the precision in the scene's settings, so that is given
     * too. */
    value_text precision = setting_of(&v->settings, "precision");
    const export_options *e = &v->export;
    const char *options[12] = {"--size",       e->size, "--precision",
                               precision.text, "-o",    j->result_path};
    const char **next = options;
    while (*next)
        next++;
    if (e->samples[0]) {
        *next++ = "--samples";
        *next++ = e->samples;
    }
    if (exports_16_bits(v)) {
        *next++ = "--bits";
        *next++ = "16";
    }
    if (exports_film(v)) j->frames = last_frame_of(v->document.scene) + 1;
    start(v, "render", options);
}

static file_name bench_json_path(const job *j)
{
    file_name path;
    snprintf(path.text, sizeof path.text, "%s/bench.json", j->folder);
    return path;
}

void start_bench(viewer *v)
{
    job *j = &v->job;
    if (!prepare(v)) return;
    j->is_bench = true;
    char size[32];
    snprintf(size, sizeof size, "%ux%u", v->rival.width, v->rival.height);
    snprintf(j->result_path, sizeof j->result_path, "%s/bench.html", j->folder);
    start(v, "bench",
          (const char *[]){"--size", size, "--samples", "1", "--json", bench_json_path(j).text,
                           "--html", j->result_path, NULL});
}

/* Copies the benchmark's report to the working folder. The user did not name it, so it gets a name
 * that no file has. */
static void deliver_report(viewer *v)
{
    char name[64] = "floret-bench.html";
    FILE *file = fopen(name, "wx");
    for (int number = 2; !file && errno == EEXIST; number++) {
        snprintf(name, sizeof name, "floret-bench.%d.html", number);
        file = fopen(name, "wx");
    }
    if (!file) {
        show_error(&v->messages, "cannot write %s: %s", name, strerror(errno));
        return;
    }
    size_t length = 0;
    char *report = SDL_LoadFile(v->job.result_path, &length);
    bool is_written = report && fwrite(report, 1, length, file) == length;
    is_written &= fclose(file) == 0;
    SDL_free(report);
    if (is_written) {
        show_note(&v->messages, "Wrote %s", name);
        return;
    }
    show_error(&v->messages, "cannot write %s: %s", name, strerror(errno));
    remove(name);
}

static void take_verdict(viewer *v)
{
    json_t *report = json_load_file(bench_json_path(&v->job).text, 0, NULL);
    const char *verdict = json_string_value(json_object_get(report, "verdict"));
    snprintf(v->verdict, sizeof v->verdict, "%s", verdict ? verdict : "");
    json_decref(report);
    v->raised_tab = TAB_SPEED;
}

/* `floret mesh` prints "wrote FILE: " and a summary of the mesh, which goes into the note. */
static void report_mesh(viewer *v)
{
    const char *summary = strstr(v->job.log, "wrote ");
    summary = summary ? summary + strlen("wrote ") : v->job.result_path;
    show_note(&v->messages, "Wrote %.*s", (int)strcspn(summary, "\n"), summary);
}

static void show_job_message(viewer *v, const char *message)
{
    if (names_mesh(v->job.result_path))
        name_controls(message, v->messages.error);
    else
        show_error(&v->messages, "%.2000s", message);
    v->messages.is_error_of_job = true;
}

/* An export that succeeded may have warned, for example that its mesh crumbled. The first warning
 * is shown as an error is, because that stays until the user has seen it. */
static void report_job_warning(viewer *v)
{
    const char *warning = strstr(v->job.log, "warning: ");
    if (!warning) return;
    char line[MESSAGE_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(warning, "\n"), warning);
    show_job_message(v, line);
}

static void finish(viewer *v, int status)
{
    job *j = &v->job;
    if (j->is_bench && status == 0) {
        take_verdict(v);
        deliver_report(v);
    } else if (status == 0 && names_mesh(j->result_path)) {
        report_mesh(v);
    } else if (status == 0) {
        show_note(&v->messages, "Wrote %s", j->result_path);
    } else if (j->is_cancelled) {
        /* A checkpoint that was there before is another run's, and may still be resumed. */
        if (!j->found_checkpoint) floret_checkpoint_remove(checkpoint_path_of(j->result_path).text);
        show_note(&v->messages, "Cancelled");
    } else {
        show_job_message(v, job_failure(j));
    }
    if (status == 0 && !j->is_bench) report_job_warning(v);
    job_remove_folder(j);
}

bool poll_job(viewer *v)
{
    if (!v->job.process) return false;
    int status;
    if (job_poll(&v->job, &status)) finish(v, status);
    return true;
}
