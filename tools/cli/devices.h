/* `floret devices` lists the Vulkan devices. */
#ifndef FLORET_CLI_DEVICES_H
#define FLORET_CLI_DEVICES_H

#include "arguments.h"

extern const command devices_command;

#endif
