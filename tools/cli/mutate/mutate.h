/* floret mutate: variations of a scene, as a contact sheet and scene files. */
#ifndef FLORET_CLI_MUTATE_H
#define FLORET_CLI_MUTATE_H

#include "arguments.h"

extern const command mutate_command;

#endif
