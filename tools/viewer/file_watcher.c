#include "file_watcher.h"

#include "sys_clock.h"
#include "sys_files.h"

#include <stdio.h>
#include <string.h>

static const double seconds_between_polls = 0.1;

static uint64_t stamp_of(const char *path)
{
    sys_file_info info;
    return sys_file_describe(path, &info) ? info.change_stamp : 0;
}

void file_watcher_add(file_watcher *watcher, const char *path)
{
    for (size_t i = 0; i < watcher->count; i++)
        if (strcmp(watcher->files[i].path, path) == 0) return;
    if (watcher->count == MAX_WATCHED) return;
    watched_file *file = &watcher->files[watcher->count++];
    snprintf(file->path, sizeof file->path, "%s", path);
    file->stamp = stamp_of(path);
}

void file_watcher_clear(file_watcher *watcher)
{
    watcher->count = 0;
}

bool file_watcher_poll(file_watcher *watcher)
{
    double now = sys_now_seconds();
    if (now - watcher->polled_at < seconds_between_polls) return false;
    watcher->polled_at = now;
    bool has_changed = false;
    for (watched_file *file = watcher->files; file < watcher->files + watcher->count; file++) {
        uint64_t stamp = stamp_of(file->path);
        has_changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return has_changed;
}
