/* The parts that `floret stitch` is given, and whether they make one whole picture. */
#ifndef FLORET_CLI_PARTS_H
#define FLORET_CLI_PARTS_H

#include "arguments.h"
#include "png_reader.h"

#include <floret.h>
#include <jansson.h>

/* Starts as {0}. */
typedef struct parts {
    png_reader list[MAX_ARGUMENTS]; /* closed, with their paths and headers filled in */
    size_t count;
    floret_extent size;     /* of the whole picture */
    json_t *scene;          /* without a region; NULL if the parts carry none */
    const char *provenance; /* NULL unless every part has it */
} parts;

/* Reads the headers of the files. Refuses parts of different pictures, and any gap. */
bool parts_read(parts *p, const word_list *paths, floret_error *err);
void parts_destroy(parts *p);

#endif
