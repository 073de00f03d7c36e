/* The keys of a .fract file that set a formula's parameters. All formulas share one set. */
#ifndef FLORET_MANDELBULBER_FORMULA_KEYS_H
#define FLORET_MANDELBULBER_FORMULA_KEYS_H

#include <stddef.h>

typedef struct formula_key {
    const char *name;
    const char *initial; /* as a file would write it */
    /* The member of an installation's sFractalCl that it sets, if the names differ by more than
     * case and punctuation; else NULL. */
    const char *field;
    const char *words; /* for a choice, its names with a space between each two; else NULL */
} formula_key;

/* These return NULL if there is none. A field is given as "transformCommon.scale1". */
const formula_key *formula_key_named(const char *name);
const formula_key *formula_key_of_field(const char *field);

#endif
