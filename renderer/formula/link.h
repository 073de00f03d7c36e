/* Linking a formula whose text needs more than its dialect's library. */
#ifndef FLORET_FORMULA_LINK_H
#define FLORET_FORMULA_LINK_H

#include "formula/declarations.h"
#include "formula/formula.h"
#include "glsl/edits.h"

/* Each member may be NULL. */
typedef struct link_options {
    const source *appendix; /* follows the formula's own text, and counts as a part of it */
    const char *estimator;  /* the function's name, in place of the usual ones */
    /* Uniforms that become parameters even if nothing reads them. Each name has a space on both
     * sides. */
    const char *kept_uniforms;
    /* Changes the text once its macros are expanded. What it inserts must have no line breaks. */
    bool (*rewrite)(void *user, const declarations *all, edits *changes, floret_error *err);
    void *user;
} link_options;

/* Does what formula_link does, with these options. */
bool formula_link_with(formula *f, const link_options *options, floret_error *err);

/* Returns the function that has one of the usual names of an estimator, or NULL. */
declaration *find_estimator(const declarations *all);

#endif
