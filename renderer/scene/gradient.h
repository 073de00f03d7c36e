/* Colours and gradients as text. */
#ifndef FLORET_SCENE_GRADIENT_H
#define FLORET_SCENE_GRADIENT_H

#include "floret.h"

enum { GRADIENT_MAX_COLOURS = 16 };

/* Evenly spaced sRGB colours. */
typedef struct gradient {
    double colours[GRADIENT_MAX_COLOURS][3];
    uint32_t count;
} gradient;

extern const char *const gradient_names[];

/* Takes a name, or colours such as "#102030,#ffeedd". */
bool gradient_parse(const char *string, gradient *result, floret_error *err);

/* Reads #rrggbb at *cursor and moves past it. */
bool colour_parse_hex(const char **cursor, double srgb[3]);

#endif
