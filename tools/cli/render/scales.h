/* The scales on which passes become pictures. They come from a proxy of the whole frame and never
 * from the region that is rendered, so every region of a frame gets the same ones. */
#ifndef FLORET_CLI_SCALES_H
#define FLORET_CLI_SCALES_H

#include "shot.h"

/* Fills in s->scales, and renders the proxy if a target needs it. */
bool measure_scales(shot *s, floret_error *err);

#endif
