/* Changes to a text, which are gathered in any order and made all at once. The tokens of the text
 * therefore stay valid until the end, and every line keeps its number. */
#ifndef FLORET_GLSL_EDITS_H
#define FLORET_GLSL_EDITS_H

#include "base/array.h"
#include "base/text.h"

typedef struct edit {
    const char *start, *end; /* the text that is replaced; they are equal for an insertion */
    size_t offset, length;   /* of its replacement, within `inserted` */
} edit;

/* This starts as {0}. Adding to it never fails at once; edits_apply reports a lack of memory. */
typedef struct edits {
    ARRAY_OF(edit) list;
    text inserted;
} edits;

/* These begin an edit, and return the text to which its new contents are added. Add them before the
 * next edit begins. Insertions at one place keep their order. */
text *edits_insert(edits *e, const char *at);
text *edits_replace(edits *e, const char *start, const char *end);

/* Appends the changed text to `out`. Line breaks in what is replaced stay, and an edit that starts
 * within an earlier one is dropped. */
bool edits_apply(edits *e, const char *original, text *out, floret_error *err);

void edits_free(edits *e);

#endif
