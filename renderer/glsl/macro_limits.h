/* Measuring what a formula's macros expand to. The compiler's preprocessor has no limits and cannot
 * be stopped, and thirty lines of macros can ask it for gigabytes. */
#ifndef FLORET_GLSL_MACRO_LIMITS_H
#define FLORET_GLSL_MACRO_LIMITS_H

#include "glsl/source.h"

enum {
    MAX_MACRO_BYTES = 16 << 20,   /* of all the expansions, intermediate ones included */
    MAX_MACRO_CALL_DEPTH = 1000,  /* of calls inside the arguments of calls */
    MAX_CONDITION_TOKENS = 10000, /* of one #if, once it is expanded */
};

/* Refuses a source that goes beyond these. Conditions other than "#if 0" are not evaluated: every
 * branch is measured, and a macro that several branches define has its longest definition. Mistakes
 * are left for the compiler to report. */
bool macros_check_limits(const source *lines, floret_error *err);

#endif
