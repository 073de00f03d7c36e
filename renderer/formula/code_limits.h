/* Limits on the code that a formula hands to the compiler and the driver. Beyond them the compiler
 * would run out of stack, or the driver, which inlines every call, out of time and memory. */
#ifndef FLORET_FORMULA_CODE_LIMITS_H
#define FLORET_FORMULA_CODE_LIMITS_H

#include "formula/declarations.h"

enum {
    MAX_EXPRESSION_LEVELS = 20000, /* a sum has about as many levels as terms */
    MAX_INLINED_TOKENS = 1000000,  /* of one function, with a copy of the callee at each call */
    MAX_CALL_DEPTH = 2000,
    MAX_STRUCT_MEMBERS = 100000, /* those of inner structs included; an array counts as one */
};

/* Refuses the first needed declaration that exceeds a limit. `lines` gives the error its place. */
bool code_check_limits(const declarations *all, const source *lines, floret_error *err);

#endif
