/* `floret tune` finds the layout, order and reduction that suit this device. */
#ifndef FLORET_CLI_TUNE_H
#define FLORET_CLI_TUNE_H

#include "arguments.h"

extern const command tune_command;

#endif
