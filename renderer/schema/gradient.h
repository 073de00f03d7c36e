/* Colours and gradients as text. */
#ifndef FLORET_SCHEMA_GRADIENT_H
#define FLORET_SCHEMA_GRADIENT_H

#include "base/text.h"

/* The names of the built-in gradients, ending in NULL. */
extern const char *const gradient_names[];

/* Reads #rrggbb at *cursor as three numbers from 0 to 1, and moves past it. If it is not there,
 * this returns false and leaves *cursor where it was. */
bool colour_parse_hex(const char **cursor, double srgb[3]);

/* Reads a built-in gradient's name, or colours such as "#102030,#ff8000@0.25,#ffeedd". */
bool gradient_parse(const char *string, floret_stops *result, floret_error *err);

/* Refuses a count, a position or a colour that is out of range, and stops that are out of order. */
bool gradient_check(const floret_stops *g, floret_error *err);

/* Appends the text that gradient_parse reads. */
void gradient_write(const floret_stops *g, text *out);

/* Returns whether the stops are evenly spaced from 0 to 1. */
bool gradient_is_even(const floret_stops *g);

/* Gives `result`, which must be another struct, this many evenly spaced stops. */
void gradient_resample(const floret_stops *g, size_t count, floret_stops *result);

/* Returns whether the gradient has few enough stops, evenly spaced, for version 1 of the scene
 * format and for the uniform block. */
static inline bool gradient_is_simple(const floret_stops *g)
{
    return g->count <= FLORET_MAX_GRADIENT_COLOURS && gradient_is_even(g);
}

#endif
