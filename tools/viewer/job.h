/* A child process that runs `floret`, with a temporary folder and a log of its output. */
#ifndef FLORET_VIEWER_JOB_H
#define FLORET_VIEWER_JOB_H

#include "paths.h"

#include <floret.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct job {
    int process;  /* The process id, or zero while none runs. */
    FILE *output; /* A pipe from its standard output and error. */
    char folder[PATH_SIZE / 2];
    bool has_folder;
    /* The scene to run on. It is a copy in `folder`, unless `is_users_file` is set. */
    char scene_path[PATH_SIZE];
    bool is_users_file;
    char result_path[PATH_SIZE]; /* An export's file, or a benchmark's report in that folder. */
    bool found_checkpoint;       /* The export's file had a checkpoint before the job began. */
    char log[1 << 15];           /* The output without its lines of progress. */
    double done;                 /* From 0 to 1. */
    char time_left[16];          /* As "1:05", or empty. */
    /* The number of frames if it exports a film, and otherwise zero. */
    double frames;
    bool is_bench, is_cancelled, shows_log;
} job;

/* Forgets the last job, and makes a new folder. The caller saves the scene to `scene_path`. */
bool job_create_folder(job *j, floret_error *err);
/* Removes the job's folder with all its files, if there is one. */
void job_remove_folder(job *j);

/* Runs `floret VERB` on the scene. `options` ends in NULL. */
bool job_start(job *j, const char *verb, uint32_t device_index, const char *const *options,
               floret_error *err);

/* Reads the output that has arrived. If the process has ended, this stores its exit status and
 * returns true. */
bool job_poll(job *j, int *status);

/* Asks the process to stop. job_poll tells when it has. */
void job_cancel(job *j);

/* Kills the process, if one runs, and removes the folder. The process cannot clean up, so use this
 * only for a job that writes nowhere else. */
void job_abandon(job *j);

/* Returns the part of the log that says why the process failed. */
const char *job_failure(const job *j);

#endif
