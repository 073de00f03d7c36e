/* Turns a request to stop into a flag, so that a program can clean up before it ends. */
#ifndef FLORET_PLATFORM_SYS_SIGNALS_H
#define FLORET_PLATFORM_SYS_SIGNALS_H

#include <stdbool.h>

/* After this call, Ctrl-C and SIGTERM do nothing but make sys_was_interrupted return true. A write
 * beyond the file size limit, or to a pipe without a reader, fails instead of ending the
 * process. */
void sys_catch_interrupts(void);

/* Once true, this stays true. Any thread may ask. */
bool sys_was_interrupted(void);

#endif
