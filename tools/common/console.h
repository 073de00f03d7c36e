/* Text for the user's terminal. Warnings and errors go to standard error. */
#ifndef FLORET_COMMON_CONSOLE_H
#define FLORET_COMMON_CONSOLE_H

#include <floret.h>
#include <stdio.h>

/* Like fprintf, for text that comes from files. Control characters other than tab and newline are
 * shown as \x1b and the like, so that a file cannot give commands to the terminal. */
void print_escaped(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints a warning, unless one of the last 16 differed from it only in its numbers. `user` is not
 * used, and lets this serve as floret_renderer_desc.on_warning. Call it from one thread only. */
void print_warning(void *user, const char *message);

/* Prints a warning even if it is a repeat. */
void print_warning_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A warning's text with its numbers removed. Two warnings with the same key count as repeats. */
typedef struct warning_key {
    char text[200];
} warning_key;

warning_key warning_key_of(const char *message);

/* Prints the error, and returns the exit status for it. */
int report_failure(const floret_error *err);

/* Returns the control codes that wipe a progress bar, or "" if standard error is not a terminal. */
const char *clear_line_code(void);

#endif
