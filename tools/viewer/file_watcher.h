/* Notices edits to files, by polling them ten times per second. */
#ifndef FLORET_VIEWER_FILE_WATCHER_H
#define FLORET_VIEWER_FILE_WATCHER_H

#include "paths.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Files beyond this number are not watched. */
enum { MAX_WATCHED = 256 };

typedef struct watched_file {
    char path[PATH_SIZE];
    uint64_t stamp; /* Its sys_file_info.change_stamp, or zero while there is no such file. */
} watched_file;

/* Starts as {0}. */
typedef struct file_watcher {
    watched_file files[MAX_WATCHED];
    size_t count;
    double polled_at; /* As sys_now_seconds gave it. */
} file_watcher;

/* Starts to watch a file. One that is watched already keeps its stamp, so that a save during
 * loading is not missed. */
void file_watcher_add(file_watcher *watcher, const char *path);
void file_watcher_clear(file_watcher *watcher);

/* Returns whether any file has changed since the last poll. */
bool file_watcher_poll(file_watcher *watcher);

#endif
