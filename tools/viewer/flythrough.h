/* --flythrough: flies a fixed route off screen, and times the frames of the live view. */
#ifndef FLORET_VIEWER_FLYTHROUGH_H
#define FLORET_VIEWER_FLYTHROUGH_H

#include "view_options.h"

#include <floret.h>

/* Prints the times as JSON to standard output. */
bool run_flythrough(const view_options *options, floret_error *err);

#endif
