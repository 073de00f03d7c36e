/* `floret stitch` joins the PNG files of regions, a band of rows at a time. */
#ifndef FLORET_CLI_STITCH_H
#define FLORET_CLI_STITCH_H

#include "arguments.h"

extern const command stitch_command;

#endif
