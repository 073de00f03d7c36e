/* `floret list` names the built-in scenes and steps. */
#ifndef FLORET_CLI_LIST_H
#define FLORET_CLI_LIST_H

#include "arguments.h"

extern const command list_command;

#endif
