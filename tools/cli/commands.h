/* The commands of `floret`. */
#ifndef FLORET_CLI_COMMANDS_H
#define FLORET_CLI_COMMANDS_H

#include "cli.h"

extern const command render_command, bench_command, tune_command, list_command, describe_command,
    devices_command, new_command, save_command, schema_command, stitch_command;

#endif
