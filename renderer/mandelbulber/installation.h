/* The user's own installation of Mandelbulber, from which Floret reads formulas. */
#ifndef FLORET_MANDELBULBER_INSTALLATION_H
#define FLORET_MANDELBULBER_INSTALLATION_H

#include "base/text.h"
#include "glsl/lexer.h"

#include <jansson.h>

enum { INSTALLATION_MAX_FILE_BYTES = 1 << 20 };

/* What the installation's headers declare. It starts as {0}. */
typedef struct opencl_headers {
    json_t *structs;   /* { "sFractalCl": { "bulb": "sFractalMandelbulbCl", ... }, ... } */
    json_t *enums;     /* their names, each with the value null */
    json_t *constants; /* the numbers of enumerators and macros, as integers or reals */
} opencl_headers;

/* Returns the path of `name` in the installation's data folder, for the caller to free, or NULL if
 * there is no such folder. The folder is $FLORET_MANDELBULBER if that is set, and else
 * mandelbulber2 among the system's shared data. */
char *installation_path(const char *name);

/* Whether the installation has the formula of this name. */
bool installation_has_formula(const char *name);

/* Returns that formula's OpenCL C, and in *path where it was found. The caller frees both. */
char *installation_read_formula(const char *name, char **path, floret_error *err);

/* The caller frees the headers whether or not this succeeds. */
bool installation_read_headers(opencl_headers *headers, floret_error *err);

/* Reads a literal such as 12, 0x1f or 2u. Returns false for any other token, and for a number that
 * GLSL's int cannot hold. */
bool opencl_read_integer(token literal, int *value);

/* Adds the declarations of one header's text. What it does not understand, it passes over. */
void opencl_headers_add(opencl_headers *headers, const char *header);
void opencl_headers_free(opencl_headers *headers);

/* Whether it is version 2.20 or older. Its data has no version number, so this goes by a parameter
 * that came later. */
bool installation_is_old(const opencl_headers *headers);

#endif
