/* Filling in a floret_error. Everything here accepts a NULL error. */
#ifndef FLORET_BASE_ERROR_H
#define FLORET_BASE_ERROR_H

#include "base/common.h"
#include "floret.h"

void error_set(floret_error *err, floret_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts the place, such as a file's name, before the message. */
void error_prefix(floret_error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return REFUSE(...)`: these set the error and are false. */
#define REFUSE(err, ...) (error_set(err, FLORET_BAD_INPUT, __VA_ARGS__), false)
#define FAIL(err, ...) (error_set(err, FLORET_FAILED, __VA_ARGS__), false)
#define OUT_OF_MEMORY(err) FAIL(err, "out of memory")

/* Zeroed memory, or NULL with the error set. */
void *allocate(size_t count, size_t size, floret_error *err);
char *duplicate(const char *string, floret_error *err);

/* Where warnings go. */
typedef struct warning_sink {
    void (*call)(void *user, const char *message);
    void *user;
} warning_sink;

void warn(const warning_sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
