/* Translates the text of a .frag file into GLSL, line for line, and sets its presets aside. */
#ifndef FLORET_IMPORT_FRAG_READER_H
#define FLORET_IMPORT_FRAG_READER_H

#include "import/frag_look.h"

extern const dialect frag_dialect;

/* What has been learnt from the lines so far. It starts as {0}, but for `formula` and `presets`. */
typedef struct frag_reader {
    formula *formula;
    frag_tracer tracer;
    json_t *presets;     /* as frag_translate_presets takes them */
    size_t preset_count; /* without the keyframes */
    bool in_preset;
    json_t *preset; /* the one whose lines are being read; NULL if it is left out */
    bool in_vertex_shader;
    bool in_comment;              /* a block comment is open */
    bool is_continued;            /* the line before ended in a backslash */
    char tracer_name[256];        /* of the first tracer that was skipped, or "" */
    int tracer_line;              /* where its include stood in the formula's own text */
    char tooltip[200];            /* the comment on the line before, which describes a widget */
    const char *why_no_estimator; /* a likely cause, should none be found; or NULL */
} frag_reader;

/* These two are the functions of a translator (formula/source_unit.h) whose `user` is a
 * frag_reader. The second is in frag_includes.c. */
void frag_translate_line(void *user, text *line, int depth);
const char *frag_replace_include(void *user, const char *name, bool exists);

#endif
