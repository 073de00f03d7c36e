/* Translates the body of a formula's function from OpenCL C into GLSL. */
#ifndef FLORET_MANDELBULBER_OPENCL_H
#define FLORET_MANDELBULBER_OPENCL_H

#include "mandelbulber/fields.h"
#include "mandelbulber/headers.h"

/* It starts as {0} but for the headers. */
typedef struct opencl_translation {
    const opencl_headers *headers;
    /* From { to }, for a function with the parameter `real4 c_z`. Each line is where it was in the
     * C text, so it starts with empty lines. It needs shaders/dialects/opencl.glsl. */
    text body;
    field_declarations fields;
    json_t *aux_members; /* the names of those that it uses, each with its type in GLSL */
} opencl_translation;

/* Translates the first function whose name ends in "Iteration". An error starts with `path` and
 * the line. The caller frees the translation whether or not this succeeds. */
bool opencl_translate(const char *c_text, const char *path, opencl_translation *result,
                      floret_error *err);

void opencl_translation_free(opencl_translation *translation);

#endif
