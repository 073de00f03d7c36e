/* A progress bar on standard error. Where that is not a terminal, it prints a line per second. */
#ifndef FLORET_COMMON_PROGRESS_H
#define FLORET_COMMON_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    const char *label;          /* Borrowed. */
    bool quiet;                 /* Nothing is printed. */
    double started, last_shown; /* As sys_now_seconds gave them. */
    double done;                /* The furthest that the work has got, from 0 to 1. */
    bool has_line;              /* The terminal's cursor is still on the bar. */
} progress;

progress progress_start(const char *label, bool quiet);

/* Redraws the bar if that is due. `done` is from 0 to 1. Returns false once the user has
 * interrupted the program. */
bool progress_show(progress *p, double done);

/* Wipes the bar. Calling this again does nothing. */
void progress_end(progress *p);

#endif
