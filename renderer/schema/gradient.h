/* Colours and gradients as text. */
#ifndef FLORET_SCHEMA_GRADIENT_H
#define FLORET_SCHEMA_GRADIENT_H

#include "floret.h"

/* The names of the built-in gradients, ending in NULL. */
extern const char *const gradient_names[];

/* Reads #rrggbb at *cursor as three numbers from 0 to 1, and moves past it. If it is not there,
 * this returns false and leaves *cursor where it was. */
bool colour_parse_hex(const char **cursor, double srgb[3]);

#endif
