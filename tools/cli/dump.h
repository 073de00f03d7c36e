/* The folder of --dump. Floret names its files, so it may replace only those that an earlier dump
 * wrote and nobody has changed. A list in the folder has a hash of each. */
#ifndef FLORET_CLI_DUMP_H
#define FLORET_CLI_DUMP_H

#include "file_set.h"

#include <floret.h>
#include <jansson.h>

/* Starts as {0}. */
typedef struct dump_folder {
    const char *path;      /* Borrowed. NULL if nothing is to be dumped. */
    const file_set *files; /* Borrowed. No input is ever replaced. */
    json_t *hashes;        /* Maps the name of each file that this run wrote to its hash. */
} dump_folder;

/* Makes the folder if it is not there. `path` may be NULL. */
bool dump_open(dump_folder *dump, const char *path, const file_set *files, floret_error *err);

/* Writes one file whole, under `prefix` and `name`. The first call removes the earlier dump. */
bool dump_write(dump_folder *dump, const char *prefix, const char *name, const void *bytes,
                size_t length, floret_error *err);

/* Says on standard error what was written. */
void dump_report(const dump_folder *dump);

void dump_close(dump_folder *dump);

#endif
