/* The user's own installation of Mandelbulber, from which Floret reads formulas. */
#ifndef FLORET_MANDELBULBER_INSTALLATION_H
#define FLORET_MANDELBULBER_INSTALLATION_H

#include "mandelbulber/headers.h"

enum { INSTALLATION_MAX_FILE_BYTES = 1 << 20 };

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

#endif
