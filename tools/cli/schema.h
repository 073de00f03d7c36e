/* `floret schema` prints a JSON Schema of scene files, made from the table of keys. */
#ifndef FLORET_CLI_SCHEMA_H
#define FLORET_CLI_SCHEMA_H

#include "arguments.h"

extern const command schema_command;

#endif
