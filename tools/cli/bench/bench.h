/* `floret bench` compares paths, layouts and other variants of scenes. */
#ifndef FLORET_CLI_BENCH_H
#define FLORET_CLI_BENCH_H

#include "arguments.h"

extern const command bench_command;

#endif
