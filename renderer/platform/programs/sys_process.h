/* This process, and other programs that it starts. No shell takes part, so arguments need no
 * quoting. */
#ifndef FLORET_PLATFORM_SYS_PROCESS_H
#define FLORET_PLATFORM_SYS_PROCESS_H

#include <stdio.h>

/* Starts the program argv[0], which is sought in PATH unless it has a slash. `argv` ends in NULL.
 * `input` becomes its standard input, and `output` its standard output and error; with NULL it
 * shares ours. Both streams stay the caller's. Returns a process id above zero, which must be
 * passed to sys_process_wait, or -1 with errno set. */
int sys_process_start(const char *const *argv, FILE *input, FILE *output);

/* Waits for the process to end. Returns its exit status, or 128 plus the signal that ended it. */
int sys_process_wait(int id);

/* Asks the process to stop, as Ctrl-C would. */
void sys_process_interrupt(int id);

/* Ends the process at once, with no chance to clean up. */
void sys_process_kill(int id);

/* Runs the program argv[0] in place of this one. It returns only on failure, with errno set. */
void sys_process_replace(char *const *argv);

/* Returns a number that no other running process on this machine has. */
long sys_own_process_id(void);

/* Stores the path of the program `name` in the folder of the running one. If it is not there, this
 * stores `name` itself, for a search in PATH. */
void sys_sibling_program(const char *name, char *path, size_t size);

/* Sets an environment variable unless it is set already. No other thread may be running. */
void sys_set_default_variable(const char *name, const char *value);

/* Asks the allocator to keep large blocks for reuse once they are freed. Otherwise each new block
 * comes from the kernel, at the cost of a fault per page. This does nothing without glibc. */
void sys_keep_freed_memory(void);

#endif
