/* Files that are started before the work, so that a bad name is refused at once, and that appear
 * together after it. */
#ifndef FLORET_COMMON_OUTPUTS_H
#define FLORET_COMMON_OUTPUTS_H

#include "paths.h"

#include <floret.h>
#include <stdio.h>

enum { MAX_OUTPUTS = 32 };

/* Starts as {0}. */
typedef struct outputs {
    floret_file *files[MAX_OUTPUTS];
    char paths[MAX_OUTPUTS][PATH_SIZE];
    size_t count;
} outputs;

/* Starts a file and returns its stream, which `o` owns, or NULL on failure. Use file_set.h first,
 * to refuse a path that is an input or another output. */
FILE *outputs_add(outputs *o, const char *path, floret_error *err);

/* Moves the files to their final names. If any could not be written in full, none appears. */
bool outputs_commit(outputs *o, floret_error *err);

/* Discards the files that were not committed. */
void outputs_destroy(outputs *o);

/* Writes a single file at once. It too appears whole or not at all. */
bool write_whole_file(const char *path, const void *bytes, size_t length, floret_error *err);

#endif
