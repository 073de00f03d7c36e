/* Telling a channel that holds state from one that holds a picture. Pasted text does not say which
 * is which, but only state is read at one fixed texel. */
#ifndef FLORET_FORMULA_STATE_READS_H
#define FLORET_FORMULA_STATE_READS_H

#include "formula/declarations.h"
#include "formula/formula.h"

/* Adds the first such read among the needed declarations to what the formula leaves out. */
void note_state_reads(formula *f, const declarations *all);

#endif
