/* What a function takes, and the numbers that it gives back. */
#ifndef FLORET_SHADERTOY_SIGNATURE_H
#define FLORET_SHADERTOY_SIGNATURE_H

#include "formula/declarations.h"
#include "schema/interface.h"

enum { MAX_FUNCTION_PARAMETERS = 16, EXPRESSION_SIZE = 512 };

typedef struct function_parameter {
    token first; /* its first qualifier, or its type */
    token type, name;
    bool is_read, is_written; /* by the function, as `in`, `out` or `inout` say */
} function_parameter;

typedef struct signature {
    const declaration *function;
    function_parameter parameters[MAX_FUNCTION_PARAMETERS];
    size_t count;
    int point; /* the index of the parameter that would be a point in space, or -1 */
} signature;

/* Returns false for a function with an array, a nameless parameter, or too many of them. */
bool signature_read(const declaration *d, signature *s);

/* One number in a function's result, or in a parameter that it writes. */
typedef struct result_member {
    int parameter; /* its index, or -1 for the result */
    char path[96]; /* from there through structs to a scalar or a vector, such as ".material.id" */
    int width;     /* of that vector; one for a scalar */
    int component; /* counted from zero */
    bool is_float;
} result_member;

/* Fills in the first FL_CALL_RESULTS numbers that the function gives back, and returns how many
 * there are. Those of its result come before those of its out parameters. */
size_t signature_members(const declarations *all, const signature *s,
                         result_member members[FL_CALL_RESULTS]);

/* Appends what selects `components` numbers from this member on, such as ".colour.xyz". */
void member_write_selector(const result_member *m, int components, text *out);

#endif
