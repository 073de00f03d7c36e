/* Reading a formula's or a step's text, with its includes. */
#ifndef FLORET_FORMULA_LISTING_H
#define FLORET_FORMULA_LISTING_H

#include "formula/formula.h"

typedef enum listing_kind { LISTING_FORMULA, LISTING_STEP } listing_kind;

/* Lets an importer translate a dialect as it is read. */
typedef struct dialect {
    /* Replaces the line, which has no \n. `depth` counts includes. */
    void (*translate)(void *user, text *line, int depth);
    /* A line to take the place of an include, or NULL to read the file. */
    const char *(*stand_in)(void *user, const char *name, bool exists);
    void *user;
} dialect;

/* `spec` is a built-in name, a path, or an object with "name" and "source". `d` may be NULL. Free
 * the listing whether or not this succeeds. */
bool listing_load(listing *l, const json_t *spec, listing_kind kind, const file_scope *scope,
                  const dialect *d, floret_error *err);
bool listing_copy(listing *to, const listing *from, floret_error *err);
void listing_free(listing *l);

#endif
