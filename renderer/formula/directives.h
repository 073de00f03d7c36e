/* The comments that speak to Floret, such as "// @default camera.fov = 30". */
#ifndef FLORET_FORMULA_DIRECTIVES_H
#define FLORET_FORMULA_DIRECTIVES_H

#include "formula/formula.h"

/* Adds to the formula's `left_out` each comment that looks like a directive but has no effect. That
 * is no error, because pasted code has comments such as "// @author". */
void directives_note_ignored(formula *f);

#endif
