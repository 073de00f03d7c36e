#include "job.h"

#include "arrays.h"
#include "errors.h"
#include "sys_files.h"
#include "sys_folders.h"
#include "sys_process.h"
#include "sys_streams.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool job_create_folder(job *j, floret_error *err)
{
    *j = (job){0};
    if (!sys_folder_create_temporary("floret-", j->folder, sizeof j->folder))
        return FAIL(err, "cannot create %.1900s: %s", j->folder, strerror(errno));
    j->has_folder = true;
    snprintf(j->scene_path, sizeof j->scene_path, "%s/view.json", j->folder);
    return true;
}

void job_remove_folder(job *j)
{
    sys_listing *listing = j->has_folder ? sys_listing_open(j->folder) : NULL;
    if (!listing) return;
    for (const char *name; (name = sys_listing_next(listing));) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", j->folder, name);
        if (sys_file_is_regular(path)) remove(path);
    }
    sys_listing_close(listing);
    sys_folder_remove(j->folder);
    j->has_folder = false;
}

bool job_start(job *j, const char *verb, uint32_t device_index, const char *const *options,
               floret_error *err)
{
    char program[PATH_SIZE], device[16];
    sys_sibling_program("floret", program, sizeof program);
    snprintf(device, sizeof device, "%u", device_index);
    const char *argv[32] = {program, verb, j->scene_path, "--device", device};
    size_t count = 5;
    /* A copy refers to the scene's files wherever they lie, so it may read from any folder. */
    if (!j->is_users_file) {
        argv[count++] = "-I";
        argv[count++] = "/";
    }
    for (; *options; options++) {
        assert(count + 1 < COUNT_OF(argv));
        argv[count++] = *options;
    }

    sys_pipe ends;
    if (!sys_pipe_open(&ends)) return FAIL(err, "cannot make a pipe: %s", strerror(errno));
    int id = sys_process_start(argv, NULL, ends.writer);
    int cause = errno;
    fclose(ends.writer);
    if (id < 0) {
        fclose(ends.reader);
        return FAIL(err, "cannot start %.1900s: %s", program, strerror(cause));
    }
    j->process = id;
    j->output = ends.reader;
    return true;
}

/* Reads lines of progress, such as "rendering 40%, 0:03 left", and removes them from the log. */
static void take_progress(job *j)
{
    char *end;
    for (char *line = j->log; (end = strchr(line, '\n'));) {
        char *percent = strstr(line, "%, ");
        if (!percent || percent > end || strncmp(end - 4, "left", 4) != 0) {
            line = end + 1;
            continue;
        }
        sscanf(percent, "%%, %15s", j->time_left);
        while (percent > line && percent[-1] != ' ')
            percent--;
        j->done = strtod(percent, NULL) / 100;
        memmove(line, end + 1, strlen(end + 1) + 1);
    }
}

/* Waits for the process, and returns its exit status. */
static int end_process(job *j)
{
    int status = sys_process_wait(j->process);
    fclose(j->output);
    j->output = NULL;
    j->process = 0;
    return status;
}

bool job_poll(job *j, int *status)
{
    char chunk[4096];
    long count;
    while ((count = sys_pipe_read_available(j->output, chunk, sizeof chunk)) > 0) {
        size_t length = strlen(j->log);
        snprintf(j->log + length, sizeof j->log - length, "%.*s", (int)count, chunk);
        take_progress(j);
    }
    if (count < 0) return false;
    *status = end_process(j);
    return true;
}

void job_cancel(job *j)
{
    j->is_cancelled = true;
    if (j->process) sys_process_interrupt(j->process);
}

void job_abandon(job *j)
{
    if (j->process) {
        sys_process_kill(j->process);
        end_process(j);
    }
    job_remove_folder(j);
}

const char *job_failure(const job *j)
{
    const char *message = strstr(j->log, "floret: ");
    return message ? message + strlen("floret: ") : j->log;
}
