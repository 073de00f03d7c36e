/* Finding the variables that have no initialiser. WebGL starts them at zero, and shaders from the
 * web rely on that, but in Vulkan their values are undefined. */
#ifndef FLORET_FORMULA_UNINITIALISED_H
#define FLORET_FORMULA_UNINITIALISED_H

#include "formula/declarations.h"

typedef struct uninitialised {
    token name;
    token last; /* of the name and the array sizes after it */
    /* These two are for an out parameter; otherwise their kind is TOKEN_END. */
    token type;
    token body; /* the brace that opens its function */
} uninitialised;

typedef ARRAY_OF(uninitialised) uninitialised_array;

/* Appends the uninitialised variables of the declaration `d` to `found`, in the order of the text.
 * A large array that the formula fills itself is left out. */
void find_uninitialised(const declarations *all, const declaration *d, uninitialised_array *found);

#endif
