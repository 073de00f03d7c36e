/* Reading a formula's or a step's text, with its includes. */
#ifndef FLORET_FORMULA_SOURCE_UNIT_H
#define FLORET_FORMULA_SOURCE_UNIT_H

#include "formula/formula.h"

/* The kind says among which built-in files a bare name is looked up. */
typedef enum source_unit_kind { SOURCE_UNIT_FORMULA, SOURCE_UNIT_STEP } source_unit_kind;

/* Lets an importer turn another program's files into GLSL while they are read. */
typedef struct translator {
    /* Replaces the contents of one line, which has no \n. `depth` is zero in the first file, and
     * one more in each include. */
    void (*translate)(void *user, text *line, int depth);
    /* Returns a line to take the place of an include, or NULL to have the file read. `exists` says
     * whether the file was found. */
    const char *(*stand_in)(void *user, const char *name, bool exists);
    void *user;
} translator;

/* Fills in an empty unit. `spec` is a built-in or installed name, a path, or an object with "name"
 * and "source". The translator may be NULL. The caller frees the unit even if this fails. */
bool source_unit_load(source_unit *unit, const json_t *spec, source_unit_kind kind,
                      const file_scope *scope, const translator *t, floret_error *err);

/* Fills in the unit's `hint` from its text. source_unit_load does this; a caller who gathers a
 * unit's text in another way must do it too. */
void source_unit_find_hint(source_unit *unit);

/* Makes a deep copy, which the caller frees whether or not this succeeds. */
bool source_unit_copy(source_unit *to, const source_unit *from, floret_error *err);

void source_unit_free(source_unit *unit);

#endif
