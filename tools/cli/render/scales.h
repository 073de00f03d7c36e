/* The ranges of values that an AOV's picture maps to colours. They come from a proxy, which is a
 * small render of the whole frame, and never from the region that is rendered, so every region of a
 * frame gets the same ones. */
#ifndef FLORET_CLI_SCALES_H
#define FLORET_CLI_SCALES_H

#include "frame_output.h"

#include <floret.h>

/* Fills in out->scales, and renders the proxy if a target needs it. */
bool measure_scales(frame_output *out, floret_error *err);

#endif
