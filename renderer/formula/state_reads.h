/* A Shadertoy shader may keep state, such as its camera, in a buffer that Floret does not run.
 * Pasted text does not say which channel is a buffer, but a read of one fixed texel is a sign of
 * it. */
#ifndef FLORET_FORMULA_STATE_READS_H
#define FLORET_FORMULA_STATE_READS_H

#include "formula/declarations.h"
#include "formula/formula.h"

/* Adds the first read of a fixed texel in the needed declarations to the formula's `left_out`. */
void note_state_reads(formula *f, const declarations *all);

#endif
