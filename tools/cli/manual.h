/* The man page, which `floret help --man` prints. Its prose is in manual.1.in, and its commands,
 * options and examples come from the tables that --help prints. */
#ifndef FLORET_CLI_MANUAL_H
#define FLORET_CLI_MANUAL_H

#include "command.h"

/* Prints the page as roff to standard output. The list of commands ends in NULL. */
void print_manual(const command *const *commands);

#endif
