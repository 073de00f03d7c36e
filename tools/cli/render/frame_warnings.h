/* The warnings that arise while rendering. In a film, each is printed with the first frame that it
 * arose in, and a summary at the end gives all the frames that shared it. */
#ifndef FLORET_CLI_FRAME_WARNINGS_H
#define FLORET_CLI_FRAME_WARNINGS_H

#include "console.h"

#include <floret.h>

enum { MAX_WARNING_KINDS = 32, MAX_FRAME_RANGES = 24 };

/* Warnings that differ only in their numbers, and the frames that they arose in. */
typedef struct warning_kind {
    warning_key key;
    char first_message[1024];
    long frame_count, latest_frame;
    struct {
        long first, last;
    } ranges[MAX_FRAME_RANGES];
    size_t range_count;
} warning_kind;

/* Starts as {0}, which suits a still. */
typedef struct frame_warnings {
    bool is_in_frame;
    bool is_muted;
    long frame, stride; /* the stride is from one of this run's frames to the next */
    double time;        /* seconds */
    warning_kind kinds[MAX_WARNING_KINDS];
    size_t kind_count;
} frame_warnings;

/* For floret_renderer_desc.on_warning, with a frame_warnings as `user`. */
void frame_warnings_add(void *user, const char *message);
void frame_warnings_print_summary(const frame_warnings *warnings);

/* Puts the frame and its time before the message, unless the error is an interruption. */
void name_frame_in_error(long frame, double time, floret_error *err);

#endif
