/* Writing out the declarations that a formula needs, as GLSL that can follow the tracer. */
#ifndef FLORET_FORMULA_EMIT_H
#define FLORET_FORMULA_EMIT_H

#include "formula/declarations.h"
#include "formula/formula.h"

/* Fills in the formula's `glsl` and parameters from the declarations that are marked as needed, and
 * notes whether they use the time or doubles. */
bool formula_emit(formula *f, const declarations *all, const declaration *estimator,
                  floret_error *err);

#endif
