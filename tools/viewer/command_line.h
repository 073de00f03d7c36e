/* The `floret render` or `floret mesh` command that makes what the Export tab is set to. */
#ifndef FLORET_VIEWER_COMMAND_LINE_H
#define FLORET_VIEWER_COMMAND_LINE_H

#include "state.h"

/* Puts the command on the clipboard, or shows a note if no command can express the scene. */
void copy_command(viewer *v);

#endif
