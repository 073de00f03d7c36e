/* A run of `floret` beside the window, with a temporary folder and a log of its output. */
#ifndef FLORET_VIEWER_JOB_H
#define FLORET_VIEWER_JOB_H

#include "paths.h"

#include <floret.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct job {
    int process;  /* Its id, or zero while none runs. */
    FILE *output; /* Its standard output and error. */
    char folder[PATH_SIZE / 2];
    bool has_folder;
    char scene_path[PATH_SIZE]; /* A copy of the scene in that folder, unless the next is set. */
    bool is_users_file;
    char result_path[PATH_SIZE]; /* An export's file, or a benchmark's report in that folder. */
    bool found_checkpoint;       /* The export's file had a checkpoint before the job began. */
    char log[1 << 15];           /* The output without its lines of progress. */
    double done;                 /* From 0 to 1. */
    char time_left[16];          /* As "1:05", or empty. */
    double frames;               /* Of a film, or zero. */
    bool is_bench, is_cancelled, shows_log;
} job;

/* Forgets the last job, and makes a new folder. The caller saves the scene to `scene_path`. */
bool job_create_folder(job *j, floret_error *err);
/* Removes it with all its files, if there is one. */
void job_remove_folder(job *j);

/* Runs `floret VERB` on the scene. `options` ends in NULL. */
bool job_start(job *j, const char *verb, uint32_t device_index, const char *const *options,
               floret_error *err);

/* Takes the output that has arrived. Returns true if the process has ended, with its exit status.
 */
bool job_poll(job *j, int *status);

/* Asks the process to stop. job_poll tells when it has. */
void job_cancel(job *j);

/* Ends any process at once, and removes the folder. It must write nowhere else. */
void job_abandon(job *j);

/* The part of the log that says why the process failed. */
const char *job_failure(const job *j);

#endif
