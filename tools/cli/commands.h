/* The commands of floret. Each is defined in the file of its name. To add one, declare it here, put
 * it in the list in main.c, and run `floret help --man > packaging/floret.1`. */
#ifndef FLORET_CLI_COMMANDS_H
#define FLORET_CLI_COMMANDS_H

#include "arguments.h"

extern const command bench_command;
extern const command describe_command;
extern const command devices_command;
extern const command list_command;
extern const command mesh_command;
extern const command mutate_command;
extern const command new_command;
extern const command render_command;
extern const command save_command;
extern const command schema_command;
extern const command stitch_command;
extern const command tune_command;

#endif
