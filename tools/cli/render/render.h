/* `floret render` makes a picture, numbered frames or a video. */
#ifndef FLORET_CLI_RENDER_H
#define FLORET_CLI_RENDER_H

#include "arguments.h"

extern const command render_command;

#endif
