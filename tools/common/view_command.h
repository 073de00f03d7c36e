/* The options and examples of `floret view`. The viewer is a program of its own, floret-view, so
 * that floret needs no display. Both programs print its help, so the tables are kept here. */
#ifndef FLORET_COMMON_VIEW_COMMAND_H
#define FLORET_COMMON_VIEW_COMMAND_H

#include "command.h"

/* The options that only the viewer takes. */
extern const option view_option_table[];

/* Its `run` is NULL, because the code that runs it is in floret-view alone. */
extern const command view_command_spec;

#endif
