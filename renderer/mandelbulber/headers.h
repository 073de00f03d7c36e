/* The structs and constants that an installation's C headers declare, which its formulas use. */
#ifndef FLORET_MANDELBULBER_HEADERS_H
#define FLORET_MANDELBULBER_HEADERS_H

#include "base/text.h"
#include "glsl/lexer.h"

#include <jansson.h>

/* It starts as {0}. */
typedef struct opencl_headers {
    json_t *structs;   /* { "sFractalCl": { "bulb": "sFractalMandelbulbCl", ... }, ... } */
    json_t *enums;     /* the names of enum types, each with the value null */
    json_t *constants; /* the numbers of enumerators and macros, as integers or reals */
} opencl_headers;

/* Reads a literal such as 12, 0x1f or 2u. Returns false for any other token, and for a number that
 * GLSL's int cannot hold. */
bool opencl_read_integer(token literal, int *value);

/* Adds the declarations of one header's text. What it does not understand, it passes over. */
void opencl_headers_add(opencl_headers *headers, const char *header);
void opencl_headers_free(opencl_headers *headers);

/* Whether they are of version 2.20 or older. An installation's data has no version number, so this
 * goes by a parameter that came later. */
bool opencl_headers_are_old(const opencl_headers *headers);

#endif
