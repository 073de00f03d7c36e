/* The parameters that a formula in OpenCL C reads, as `fractal->mandelbox.scale`. Each becomes a
 * uniform that is named after its key in a .fract file, or a global that is computed from some. */
#ifndef FLORET_MANDELBULBER_FIELDS_H
#define FLORET_MANDELBULBER_FIELDS_H

#include "base/text.h"

#include <jansson.h>

/* The GLSL declarations of the fields that have been used so far. It starts as {0}. */
typedef struct field_declarations {
    text uniforms, computed;
    json_t *names; /* of both, each with the value null */
} field_declarations;

/* Appends GLSL for the value of a field, such as "mandelbox.scale", and declares what that needs.
 * `type` is the field's in the header, such as "cl_float4". Returns false if no key sets it. */
bool field_write(field_declarations *d, const char *field, const char *type, text *out);

/* Does the same for an expression in which "$name" stands for the key of that name. */
void field_write_expression(field_declarations *d, const char *expression, text *out);

void field_declarations_free(field_declarations *d);

#endif
