/* Filling in a floret_error. Everything here accepts a NULL error. */
#ifndef FLORET_BASE_ERROR_H
#define FLORET_BASE_ERROR_H

#include "base/common.h"
#include "floret.h"

/* Replaces the status and the message. A message that is too long is cut short. */
void error_set(floret_error *err, floret_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts the place, such as a file's name, before the message. */
void error_prefix(floret_error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* These set the error and evaluate to false, for `return REFUSE(...)`. REFUSE is for bad input,
 * which the user can mend, and FAIL is for a failure of the machine. */
#define REFUSE(err, ...) (error_set(err, FLORET_BAD_INPUT, __VA_ARGS__), false)
#define FAIL(err, ...) (error_set(err, FLORET_FAILED, __VA_ARGS__), false)
#define OUT_OF_MEMORY(err) FAIL(err, "out of memory")
/* This does the same for work that a progress callback asked to stop. */
#define INTERRUPTED(err) (error_set(err, FLORET_CANCELLED, "interrupted"), false)

/* Returns zeroed memory for the caller to free, or NULL with the error set. `count` may be zero. */
void *allocate(size_t count, size_t size, floret_error *err);

/* Returns a copy of the string for the caller to free, or NULL with the error set. */
char *duplicate(const char *string, floret_error *err);

/* The library never prints, so warnings go to the caller's function. If `call` is NULL, they are
 * dropped. The message lives only until the function returns. */
typedef struct warning_sink {
    void (*call)(void *user, const char *message);
    void *user;
} warning_sink;

/* Formats a message, and passes it to the sink. */
void warn(const warning_sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
