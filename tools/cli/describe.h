/* `floret describe` shows a scene's parameters and keys. */
#ifndef FLORET_CLI_DESCRIBE_H
#define FLORET_CLI_DESCRIBE_H

#include "arguments.h"

extern const command describe_command;

#endif
