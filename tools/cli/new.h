/* `floret new` writes a formula to start from. */
#ifndef FLORET_CLI_NEW_H
#define FLORET_CLI_NEW_H

#include "arguments.h"

extern const command new_command;

#endif
