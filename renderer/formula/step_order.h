/* The GLSL that calls a hybrid's steps, and the parameters that say when each one runs. */
#ifndef FLORET_FORMULA_STEP_ORDER_H
#define FLORET_FORMULA_STEP_ORDER_H

#include "formula/formula.h"

/* Appends the parameters of step `number`, which counts from 1. */
void step_order_write_parameters(const formula *f, size_t number, text *out);

/* Appends what shaders/dialects/hybrid.glsl or sequence.glsl expects. */
void step_order_write_calls(const formula *f, text *out);

#endif
