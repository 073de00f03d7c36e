#include "base/error.h"

#include <stdarg.h>
#include <stdlib.h>

void error_set(floret_error *err, floret_status status, const char *format, ...)
{
    if (!err) return;
    err->status = status;
    va_list values;
    va_start(values, format);
    vsnprintf(err->message, sizeof err->message, format, values);
    va_end(values);
}

void error_prefix(floret_error *err, const char *format, ...)
{
    if (!err) return;
    floret_error cause = *err;
    char place[sizeof err->message / 2];
    va_list values;
    va_start(values, format);
    vsnprintf(place, sizeof place, format, values);
    va_end(values);
    error_set(err, cause.status, "%s: %s", place, cause.message);
}

void *allocate(size_t count, size_t size, floret_error *err)
{
    void *memory = calloc(MAX(count, 1), size);
    if (!memory) error_set(err, FLORET_FAILED, "out of memory");
    return memory;
}

char *duplicate(const char *string, floret_error *err)
{
    size_t size = strlen(string) + 1;
    char *copy = allocate(size, 1, err);
    return copy ? memcpy(copy, string, size) : NULL;
}

void warn(const warning_sink *sink, const char *format, ...)
{
    if (!sink->call) return;
    char message[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    sink->call(sink->user, message);
}
