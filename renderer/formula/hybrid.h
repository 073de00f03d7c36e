/* A list of steps, written out as one formula. Step n's names all start with "stepn_". */
#ifndef FLORET_FORMULA_HYBRID_H
#define FLORET_FORMULA_HYBRID_H

#include "formula/formula.h"

/* An item of `list` is what source_unit_load takes, or an object that has that as its "step". */
bool hybrid_load(formula *f, const json_t *list, const file_scope *scope, floret_error *err);

/* A hybrid of copies of the source units. */
formula *hybrid_of(const source_unit *const *steps, size_t count, floret_error *err);

/* For "params.step2_scale", returns "scale" and sets *step to 1. Otherwise NULL. */
const char *hybrid_split_key(const char *key, size_t *step);

#endif
