/* Text gathered from several files, which remembers where each line came from. */
#ifndef FLORET_GLSL_SOURCE_H
#define FLORET_GLSL_SOURCE_H

#include "base/array.h"
#include "base/text.h"

/* This prefix goes before a formula's identifier that GLSL reserves or that the tracer uses. */
#define SOURCE_RENAMED "fl_user_"
/* The compiler knows a user's source by a name made of its prefix and this word, because the file's
 * own name would need escaping. source_refuse puts the real names back into the compiler's
 * messages. */
#define SOURCE_FILE "file"

typedef struct source_line {
    size_t offset; /* of its first byte in the source's text */
    uint32_t file; /* an index for source_file */
    int number;    /* in that file, counted from 1 */
} source_line;

/* A source starts as {0}. Its lines are numbered from 1, and each ends in \n. Adding to it never
 * fails at once; source_check reports a lack of memory. */
typedef struct source {
    text text;
    ARRAY_OF(source_line) lines;
    ARRAY_OF(char *) files; /* the names, which the source owns */
} source;

/* Adds a copy of a file's name, and returns its index. */
uint32_t source_add_file(source *s, const char *name);

/* Adds line `number` of that file. The bytes do not include a \n. */
void source_add_line(source *s, uint32_t file, int number, const char *start, size_t length);

/* Adds a whole file of this name. */
void source_add_text(source *s, const char *name, const char *string);

/* Adds `string`, a rewritten copy of `other` with the same number of lines. Each line keeps the
 * file and the number that it has in `other`. */
void source_add_rewritten(source *s, const source *other, const char *string);

/* Returns false, and sets the error, if memory ran out at any point. */
bool source_check(const source *s, floret_error *err);
void source_free(source *s);

int source_line_count(const source *s);

/* Returns where a line came from. A number out of range gives the first or the last line, so the
 * source must not be empty. */
source_line source_line_at(const source *s, int line);

/* Returns the name of file `index`, or NULL past the last one. The source owns the string. */
const char *source_file(const source *s, size_t index);

/* Puts the "file:line" from which a line came before the error's message, and returns false. */
bool source_blame(const source *s, int line, floret_error *err);

/* Sets the error to say that `name` does not compile, and returns false. The compiler's log is
 * translated to the user's own files, lines and identifiers, which there start with `prefix`. */
bool source_refuse(const source *s, const char *name, const char *prefix, const char *log,
                   floret_error *err);

#endif
