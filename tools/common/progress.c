#include "progress.h"

#include "console.h"
#include "sys_clock.h"
#include "sys_signals.h"
#include "sys_streams.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

progress progress_start(const char *label, bool quiet)
{
    double now = sys_now_seconds();
    return (progress){.label = label, .quiet = quiet, .started = now, .last_shown = now};
}

/* The viewer runs floret for its exports and parses these lines, so keep the form "rendering 40%,
 * 0:03 left". */
static void print_progress(const progress *p, double done, bool on_terminal)
{
    static const char filled[] = "##############################";
    int width = (int)strlen(filled);
    long seconds_left = (long)((p->last_shown - p->started) * (1 - done) / done + 0.5);
    fprintf(stderr, "%s%s ", clear_line_code(), p->label);
    if (on_terminal) fprintf(stderr, "[%-*.*s] ", width, (int)(done * width), filled);
    fprintf(stderr, "%.0f%%, %ld:%02ld left%s", 100 * done, seconds_left / 60, seconds_left % 60,
            on_terminal ? "" : "\n");
}

bool progress_show(progress *p, double done)
{
    bool on_terminal = sys_is_terminal(stderr);
    double now = sys_now_seconds();
    double seconds_apart = on_terminal ? 0.2 : 1;
    /* Work that is repeated, such as a benchmark's warm-up, must not move the bar back. */
    p->done = fmax(p->done, done);
    if (!p->quiet && p->done > 0 && now - p->last_shown >= seconds_apart) {
        p->last_shown = now;
        p->has_line = on_terminal;
        print_progress(p, p->done, on_terminal);
    }
    return !sys_was_interrupted();
}

void progress_end(progress *p)
{
    if (p->has_line) fputs(clear_line_code(), stderr);
    p->has_line = false;
}
