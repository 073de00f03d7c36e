/* A PNG holds its own provenance. For files of other formats, it is kept in a hidden file in their
 * folder, so that --resume can tell what they show. */
#ifndef FLORET_CLI_MANIFEST_H
#define FLORET_CLI_MANIFEST_H

#include <floret.h>
#include <jansson.h>
#include <stdio.h>

/* What a manifest says of a file. */
typedef enum manifest_answer {
    MANIFEST_UNLISTED,
    MANIFEST_DIFFERS, /* it was made from something else, or has changed since */
    MANIFEST_AGREES,
} manifest_answer;

/* The manifests that have been read, each once. Starts as {0}. */
typedef struct manifests {
    json_t *folders; /* from a manifest's path to the set of its entries */
} manifests;

/* Refuses `path` if the manifest of its folder is not Floret's or cannot be written. */
bool manifest_check(const char *path, floret_error *err);

/* Records a file that is about to appear as `path`. `stream` comes from floret_file_stream, and has
 * its contents. Threads and processes may do this at the same time. */
bool manifest_add(const char *path, FILE *stream, uint64_t provenance_hash, floret_error *err);

/* Returns whether the manifest lists the file, as it is now, with that provenance. */
manifest_answer manifest_ask(manifests *known, const char *path, uint64_t provenance_hash);
void manifests_destroy(manifests *known);

#endif
