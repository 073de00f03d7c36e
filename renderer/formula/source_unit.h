/* Reading a formula's or a step's text, with its includes. */
#ifndef FLORET_FORMULA_SOURCE_UNIT_H
#define FLORET_FORMULA_SOURCE_UNIT_H

#include "formula/formula.h"

typedef enum source_unit_kind { SOURCE_UNIT_FORMULA, SOURCE_UNIT_STEP } source_unit_kind;

/* Lets an importer translate a dialect as it is read. */
typedef struct dialect {
    /* Replaces the line, which has no \n. `depth` counts includes. */
    void (*translate)(void *user, text *line, int depth);
    /* A line to take the place of an include, or NULL to read the file. */
    const char *(*stand_in)(void *user, const char *name, bool exists);
    void *user;
} dialect;

/* `spec` is a built-in name, a path, or an object with "name" and "source". `d` may be NULL. Free
 * the source_unit whether or not this succeeds. */
bool source_unit_load(source_unit *unit, const json_t *spec, source_unit_kind kind,
                      const file_scope *scope, const dialect *d, floret_error *err);
bool source_unit_copy(source_unit *to, const source_unit *from, floret_error *err);
void source_unit_free(source_unit *unit);

#endif
