/* Text gathered from several files, which remembers where each line came from. */
#ifndef FLORET_GLSL_SOURCE_H
#define FLORET_GLSL_SOURCE_H

#include "base/array.h"
#include "base/text.h"

/* Compilers know a source by this name. A user's file name would need escaping. */
#define SOURCE_NAME "fl_user_file"
/* A user's name that is reserved, or is the tracer's, gets this in front. */
#define SOURCE_RENAMED "fl_user_"

typedef struct source_line {
    size_t offset;
    uint32_t file;
    int number; /* in that file */
} source_line;

/* Starts as {0}. Lines are numbered from 1, and each ends in \n. */
typedef struct source {
    text text;
    ARRAY_OF(source_line) lines;
    ARRAY_OF(char *) files; /* the names, which the source owns */
} source;

uint32_t source_add_file(source *s, const char *name);
void source_add_line(source *s, uint32_t file, int number, const char *start, size_t length);
void source_add_text(source *s, const char *name, const char *string);
/* Adds `string`, which is `other` line for line but may be spelt differently. */
void source_add_rewritten(source *s, const source *other, const char *string);
/* False if memory ran out at any point. */
bool source_check(const source *s, floret_error *err);
void source_free(source *s);

int source_line_count(const source *s);
/* The nearest line, if there is none of that number. The source must have one. */
source_line source_line_at(const source *s, int line);
/* The files in turn, then NULL. */
const char *source_file(const source *s, size_t index);

/* Puts "file:line" before the message. Always false. */
bool source_blame(const source *s, int line, floret_error *err);
/* Refuses `name` with a compiler's log, in the user's own files, lines and names. Always false. */
bool source_refuse(const source *s, const char *name, const char *log, floret_error *err);

#endif
