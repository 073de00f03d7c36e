/* A list of steps, written out as one formula. Step n's names all start with "stepn_". In a plain
 * hybrid every step runs in every pass, and in a sequence they take turns. */
#ifndef FLORET_FORMULA_HYBRID_H
#define FLORET_FORMULA_HYBRID_H

#include "formula/formula.h"

/* Returns the list of steps in a scene file's "formula", which is that list itself or
 * { "sequence": list }. For any other formula it returns NULL. */
const json_t *hybrid_steps_in(const json_t *spec);

/* Fills in an empty formula from such a "formula", for the caller to link. An item of the list is a
 * step's name or path, or an object whose "step" is anything that source_unit_load takes. */
bool hybrid_read(formula *f, const json_t *spec, const file_scope *scope, floret_error *err);

/* Returns a linked hybrid of copies of the steps, for the caller to release. */
formula *hybrid_of(const source_unit *const *steps, size_t count, bool is_sequence,
                   floret_error *err);

/* For "params.step2_scale", this returns "scale", within `key`, and sets *step to the index 1. It
 * returns NULL for a key that is not a step's. */
const char *hybrid_split_key(const char *key, size_t *step);

/* Whether a key, such as "params.step2_muted", is the one that mutes a step of the formula. */
bool hybrid_key_mutes(const formula *f, const char *key);

/* Whether a step is read from the user's Mandelbulber. */
bool hybrid_has_installed_step(const formula *f);

/* Whether the formula's steps use something that version 1 of the scene format lacks. */
bool hybrid_needs_version_2(const formula *f);

#endif
