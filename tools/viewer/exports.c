#include "exports.h"

#include "file_settings.h"
#include "job.h"
#include "messages.h"
#include "paths.h"
#include "queries.h"

#include <SDL.h>
#include <errno.h>
#include <floret.h>
#include <stdio.h>
#include <string.h>

/* Puts a copy of the scene in a new folder. Returns false, with a note, if that fails or a job is
 * running. */
static bool prepare(viewer *v)
{
    job *j = &v->job;
    if (j->process) {
        show_note(&v->messages, "Wait for the export or benchmark that is running, or cancel it");
        return false;
    }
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
    j->found_checkpoint = floret_checkpoint_exists(checkpoint_path_of(path).text);
    /* A size on the command line would set the copy's precision aside. */
    value_text precision = setting_of(&v->settings, "precision");
    start(v, "render",
          (const char *[]){"--size", v->export_size, "--precision", precision.text, "-o",
                           j->result_path, NULL});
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
          (const char *[]){"--size", size, "--samples", "1", "--html", j->result_path, NULL});
}

/* The user did not name the report, so it gets a name that no file has. */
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

static void finish(viewer *v, int status)
{
    job *j = &v->job;
    const char *message = strstr(j->log, "floret: ");
    j->shows_log = j->is_bench && status == 0;
    if (j->shows_log) {
        deliver_report(v);
    } else if (status == 0) {
        show_note(&v->messages, "Wrote %s", j->result_path);
    } else if (j->is_cancelled) {
        /* A checkpoint that was there before is another run's, and may still be resumed. */
        if (!j->found_checkpoint) floret_checkpoint_remove(checkpoint_path_of(j->result_path).text);
        show_note(&v->messages, "Cancelled");
    } else {
        show_error(&v->messages, "%.2000s", message ? message : j->log);
    }
    job_remove_folder(j);
}

bool poll_job(viewer *v)
{
    if (!v->job.process) return false;
    int status;
    if (job_poll(&v->job, &status)) finish(v, status);
    return true;
}
