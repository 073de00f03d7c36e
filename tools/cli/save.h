/* `floret save` writes any scene as a scene file. */
#ifndef FLORET_CLI_SAVE_H
#define FLORET_CLI_SAVE_H

#include "arguments.h"

extern const command save_command;

#endif
