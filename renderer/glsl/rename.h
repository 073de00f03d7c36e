/* Renaming GLSL identifiers by giving them a prefix. GLSL has no namespaces, so this is what keeps
 * apart the names of two steps of a hybrid, or those of a formula and of the tracer. */
#ifndef FLORET_GLSL_RENAME_H
#define FLORET_GLSL_RENAME_H

#include "base/text.h"
#include "glsl/lexer.h"

typedef struct renamer {
    /* Returns the prefix for an identifier, or "" to leave it as it is. The string need only live
     * until the next call. */
    const char *(*prefix_for)(const void *user, token name);
    const void *user;
} renamer;

/* Appends one token of any kind to `out`, with its prefix if it is an identifier. */
void rename_token(const renamer *r, token t, text *out);

/* Appends a whole text to `out`. Its comments and spaces stay as they are, so each line keeps its
 * number. Names in directives are renamed too; those after a dot, which select a member or a
 * swizzle, are not. */
void rename_text(const renamer *r, const char *glsl, text *out);

#endif
