/* Filling in a floret_error. Each macro evaluates to false, so that a function can end with `return
 * REFUSE(err, ...)`. Unlike in the library, `err` must not be NULL. */
#ifndef FLORET_COMMON_ERRORS_H
#define FLORET_COMMON_ERRORS_H

#include <floret.h>
#include <stdio.h>

#define SET_ERROR(err, code, ...)                                                                  \
    ((err)->status = (code), snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), false)

/* The user's input is at fault. The exit status will be 2. */
#define REFUSE(err, ...) SET_ERROR(err, FLORET_BAD_INPUT, __VA_ARGS__)

/* The device, the memory, the disk or another program gave out. The exit status will be 1. */
#define FAIL(err, ...) SET_ERROR(err, FLORET_FAILED, __VA_ARGS__)

/* The user pressed Ctrl-C. The exit status will be 130. */
#define INTERRUPTED(err) SET_ERROR(err, FLORET_CANCELLED, "interrupted")

#endif
