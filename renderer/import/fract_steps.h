/* The step that stands for the formula in one slot of a .fract file, and its parameters. */
#ifndef FLORET_IMPORT_FRACT_STEPS_H
#define FLORET_IMPORT_FRACT_STEPS_H

#include "import/fract_draft.h"
#include "mandelbulber/formulas.h"

/* Returns the slot's formula, or NULL if the slot is empty or off. An unknown formula fails the
 * file, and also gives NULL. */
const mandelbulber_formula *fract_slot_formula(fract_file *file, int slot);

/* Puts the parameters of step `number` of the present object, and returns the step's name. It is a
 * built-in step if one has all the options that the slot uses, and otherwise the installation's. */
const char *fract_put_step(fract_draft *d, int slot, size_t number);

#endif
