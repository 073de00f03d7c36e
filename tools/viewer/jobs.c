/* Exports and benchmarks are runs of `floret` on a copy of the scene, so they give just what the
 * command line gives, and cannot stall the window. */
#include "file_settings.h"
#include "viewer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* The names in the job's folder. */
#define SCENE_COPY "view.json"
#define BENCH_REPORT "bench.html"

static void remove_folder(job *j)
{
    remove(j->scene_path);
    if (j->is_bench) remove(j->result_path);
    rmdir(j->folder);
}

/* Puts a copy of the scene in a new folder. False, with a note, if that fails or a job runs. */
static bool prepare(viewer *v)
{
    job *j = &v->job;
    if (j->process) {
        show_note(v, "Wait for the export or benchmark that is running, or cancel it");
        return false;
    }
    *j = (job){0};
    const char *temporary = getenv("TMPDIR");
    snprintf(j->folder, sizeof j->folder, "%s/floret-XXXXXX",
             temporary && temporary[0] ? temporary : "/tmp");
    if (!mkdtemp(j->folder)) {
        show_note(v, "cannot create %s: %s", j->folder, strerror(errno));
        return false;
    }
    snprintf(j->scene_path, sizeof j->scene_path, "%s/" SCENE_COPY, j->folder);
    floret_error err;
    if (save_with_settings(v, j->scene_path, true, &err)) return true;
    show_note(v, "%s", err.message);
    remove_folder(j);
    return false;
}

/* `options` ends in NULL. */
static void start(viewer *v, const char *verb, const char *const *options)
{
    job *j = &v->job;
    char program[PATH_SIZE], device[16];
    sibling_program("floret", program);
    snprintf(device, sizeof device, "%u", floret_renderer_device(v->renderer)->index);
    const char *argv[32] = {program, verb, j->scene_path, "-I", "/", "--device", device};
    for (size_t i = 0; options[i]; i++)
        argv[7 + i] = options[i];
    floret_error err;
    int ends[2];
    if (process_pipe(ends, &err)) {
        j->process = process_start(argv, -1, ends[1], &err);
        j->output = ends[0];
        close(ends[1]);
        fcntl(j->output, F_SETFL, O_NONBLOCK);
        if (j->process > 0) return;
        close(j->output);
    }
    j->process = 0;
    remove_folder(j);
    after_edit(v, false, &err);
}

typedef struct checkpoint_path {
    char text[PATH_SIZE + 16];
} checkpoint_path;

static checkpoint_path checkpoint_of(const char *path)
{
    checkpoint_path checkpoint;
    snprintf(checkpoint.text, sizeof checkpoint.text, "%s.checkpoint", path);
    return checkpoint;
}

bool has_checkpoint(const char *path)
{
    return floret_checkpoint_exists(checkpoint_of(path).text);
}

void start_export(viewer *v, const char *path)
{
    job *j = &v->job;
    if (!prepare(v)) return;
    snprintf(j->result_path, sizeof j->result_path, "%s", path);
    j->found_checkpoint = has_checkpoint(path);
    /* A size on the command line would set the copy's precision aside. */
    setting_text precision = setting_of(&v->settings, "precision");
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
    snprintf(j->result_path, sizeof j->result_path, "%s/" BENCH_REPORT, j->folder);
    start(v, "bench",
          (const char *[]){"--size", size, "--samples", "1", "--html", j->result_path, NULL});
}

void cancel_job(viewer *v)
{
    v->job.is_cancelled = true;
    if (v->job.process) kill(v->job.process, SIGINT);
}

/* Lines of progress, such as "rendering 40%, 0:03 left", move the bar and leave the log. */
static void take_progress(job *j)
{
    char *end;
    for (char *line = j->log; (end = strchr(line, '\n'));) {
        char *percent = strstr(line, "%, ");
        if (!percent || percent > end || strncmp(end - 4, "left", 4) != 0) {
            line = end + 1;
            continue;
        }
        while (percent > line && percent[-1] != ' ')
            percent--;
        j->done = strtod(percent, NULL) / 100;
        memmove(line, end + 1, strlen(end + 1) + 1);
    }
}

/* The user did not name the report, so it gets a name that no file has. */
static void deliver_report(viewer *v)
{
    char name[64] = "floret-bench.html";
    FILE *claim = fopen(name, "wx");
    for (int number = 2; !claim && errno == EEXIST; number++) {
        snprintf(name, sizeof name, "floret-bench.%d.html", number);
        claim = fopen(name, "wx");
    }
    if (!claim) {
        snprintf(v->error, sizeof v->error, "cannot write %s: %s", name, strerror(errno));
        return;
    }
    size_t length = 0;
    char *report = SDL_LoadFile(v->job.result_path, &length);
    bool is_written = report && fwrite(report, 1, length, claim) == length;
    is_written &= fclose(claim) == 0;
    SDL_free(report);
    if (is_written) {
        show_note(v, "Wrote %s", name);
        return;
    }
    snprintf(v->error, sizeof v->error, "cannot write %s: %s", name, strerror(errno));
    remove(name);
}

static void finish(viewer *v)
{
    job *j = &v->job;
    int status = process_wait(j->process);
    close(j->output);
    j->process = 0;
    const char *message = strstr(j->log, "floret: ");
    j->shows_log = j->is_bench && status == 0;
    if (j->shows_log) {
        deliver_report(v);
    } else if (status == 0) {
        show_note(v, "Wrote %s", j->result_path);
    } else if (j->is_cancelled) {
        /* A checkpoint that was there before is another run's, and may still be resumed. */
        if (!j->found_checkpoint) floret_checkpoint_remove(checkpoint_of(j->result_path).text);
        show_note(v, "Cancelled");
    } else {
        snprintf(v->error, sizeof v->error, "%.2000s", message ? message : j->log);
    }
    remove_folder(j);
}

bool poll_job(viewer *v)
{
    job *j = &v->job;
    if (!j->process) return false;
    char chunk[4096];
    ssize_t count;
    while ((count = read(j->output, chunk, sizeof chunk)) > 0) {
        size_t length = strlen(j->log);
        snprintf(j->log + length, sizeof j->log - length, "%.*s", (int)count, chunk);
        take_progress(j);
    }
    if (count == 0) finish(v);
    return true;
}
