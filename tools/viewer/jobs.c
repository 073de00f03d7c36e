/* Exports and benchmarks are runs of `floret` on a copy of the scene, so they give just what the
 * command line gives, and cannot stall the window. */
#include "viewer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static bool save_copy(viewer *v, floret_error *err)
{
    job *j = &v->job;
    const char *folder = getenv("TMPDIR");
    char made[PATH_SIZE / 2];
    snprintf(made, sizeof made, "%s/floret-XXXXXX", folder && folder[0] ? folder : "/tmp");
    if (!mkdtemp(made)) return FAIL(err, "cannot create %.1000s: %s", made, strerror(errno));
    snprintf(j->scene_path, sizeof j->scene_path, "%s/view.json", made);
    floret_settings kept = v->settings;
    kept.width = kept.height = 0;
    return floret_scene_save(v->document.scene, &kept, j->scene_path, true, err);
}

static void remove_copy(job *j)
{
    char *slash = strrchr(j->scene_path, '/');
    if (!slash) return;
    remove(j->scene_path);
    *slash = '\0';
    rmdir(j->scene_path);
    j->scene_path[0] = '\0';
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
    j->log[0] = '\0';
    j->done = 0;
    j->is_cancelled = j->shows_log = false;
    if (save_copy(v, &err) && process_pipe(ends, &err)) {
        j->process = process_start(argv, -1, ends[1], &err);
        j->output = ends[0];
        close(ends[1]);
        fcntl(j->output, F_SETFL, O_NONBLOCK);
        if (j->process > 0) return;
        close(j->output);
    }
    j->process = 0;
    remove_copy(j);
    after_edit(v, false, &err);
}

void start_export(viewer *v)
{
    job *j = &v->job;
    if (j->process) return;
    j->is_bench = false;
    memcpy(j->result_path, v->export_path, sizeof j->result_path);
    start(v, "render", (const char *[]){"--size", v->export_size, "-o", j->result_path, NULL});
}

void start_bench(viewer *v)
{
    job *j = &v->job;
    if (j->process) return;
    j->is_bench = true;
    char size[32];
    snprintf(size, sizeof size, "%ux%u", v->rival.width, v->rival.height);
    snprintf(j->result_path, sizeof j->result_path, "floret-bench.html");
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

static void finish(viewer *v)
{
    job *j = &v->job;
    int status = process_wait(j->process);
    close(j->output);
    j->process = 0;
    remove_copy(j);
    char checkpoint[PATH_SIZE + 16];
    snprintf(checkpoint, sizeof checkpoint, "%s.checkpoint", j->result_path);
    const char *message = strstr(j->log, "floret: ");
    j->shows_log = j->is_bench && status == 0;
    if (status == 0) {
        show_note(v, "Wrote %s", j->result_path);
    } else if (j->is_cancelled) {
        remove(checkpoint);
        show_note(v, "Cancelled");
    } else {
        snprintf(v->error, sizeof v->error, "%.2000s", message ? message : j->log);
    }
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
