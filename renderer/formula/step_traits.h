/* The directives by which a step says how its orbit is to be measured. */
#ifndef FLORET_FORMULA_STEP_TRAITS_H
#define FLORET_FORMULA_STEP_TRAITS_H

#include "formula/formula.h"

/* Reads a step's lines "// @power", "// @estimate" and "// @bailout" into its traits. */
bool step_traits_read(step_traits *traits, const source *lines, floret_error *err);

#endif
