/* Colours and gradients as text. */
#ifndef FLORET_SCHEMA_GRADIENT_H
#define FLORET_SCHEMA_GRADIENT_H

#include "floret.h"

extern const char *const gradient_names[];

/* Reads #rrggbb at *cursor and moves past it. */
bool colour_parse_hex(const char **cursor, double srgb[3]);

#endif
