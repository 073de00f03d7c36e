/* Directives are comments that Floret reads, such as "// @default camera.fov = 30". */
#ifndef FLORET_FORMULA_DIRECTIVES_H
#define FLORET_FORMULA_DIRECTIVES_H

#include "formula/formula.h"

/* Copies the expression of the first line "// @distance ...", and returns that line's number.
 * Without such a line it gives "" and zero. A source_unit keeps the result as its `hint`. */
int find_distance_hint(const source *lines, char hint[HINT_SIZE]);

/* Adds to the formula's `left_out` each comment that looks like a directive but has no effect. That
 * is no error, because pasted code has comments such as "// @author". */
void directives_note_ignored(formula *f);

#endif
