/* Tells whether a file's contents have changed, before the viewer replaces it. */
#ifndef FLORET_VIEWER_DISK_H
#define FLORET_VIEWER_DISK_H

#include <stdbool.h>
#include <stdint.h>

/* A file's contents at one moment. */
typedef struct file_state {
    bool exists;
    bool is_read; /* It is a regular file that could be read, and `hash` covers all its bytes. */
    uint64_t hash;
} file_state;

/* Whether anything has this name, including a folder or a broken link. */
bool name_exists(const char *path);

file_state read_file_state(const char *path);
bool is_same_state(file_state a, file_state b);

#endif
