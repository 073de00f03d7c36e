#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>

/* Makes room for `extra` more bytes and the terminating zero. */
static bool reserve(text *t, size_t extra)
{
    if (t->failed) return false;
    if (t->data && t->length + extra < t->capacity) return true;
    size_t capacity = 2 * (t->length + extra) + 64;
    char *data = realloc(t->data, capacity);
    t->failed = !data;
    if (!data) return false;
    t->data = data;
    t->capacity = capacity;
    return true;
}

void text_append(text *t, const char *bytes, size_t length)
{
    if (!reserve(t, length)) return;
    memcpy(t->data + t->length, bytes, length);
    t->length += length;
    t->data[t->length] = '\0';
}

bool text_resize(text *t, size_t length)
{
    if (!reserve(t, length - MIN(length, t->length))) return false;
    t->length = length;
    t->data[length] = '\0';
    return true;
}

void text_add(text *t, const char *string)
{
    text_append(t, string, strlen(string));
}

void text_printf(text *t, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0 || !reserve(t, (size_t)length)) return;
    va_start(values, format);
    vsnprintf(t->data + t->length, (size_t)length + 1, format, values);
    va_end(values);
    t->length += (size_t)length;
}

const char *text_string(const text *t)
{
    return t->data ? t->data : "";
}

char *text_take(text *t, floret_error *err)
{
    text_append(t, "", 0);
    char *string = t->data;
    if (t->failed) {
        free(string);
        string = NULL;
        error_set(err, FLORET_FAILED, "out of memory");
    }
    *t = (text){0};
    return string;
}

void text_free(text *t)
{
    free(t->data);
    *t = (text){0};
}

char ascii_lower(char c)
{
    if (c < 'A' || c > 'Z') return c;
    return (char)(c - 'A' + 'a');
}

bool ascii_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool ascii_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

const char *skip_spaces(const char *cursor)
{
    while (ascii_is_space(*cursor))
        cursor++;
    return cursor;
}

size_t trimmed_length(const char *start, size_t length)
{
    while (length > 0 && ascii_is_space(start[length - 1]))
        length--;
    return length;
}

bool skip_word(const char **cursor, const char *word)
{
    const char *start = skip_spaces(*cursor);
    size_t length = strlen(word);
    if (strncmp(start, word, length) != 0) return false;
    *cursor = start + length;
    return true;
}

bool starts_with_ignoring_case(const char *string, const char *start)
{
    for (; *start; string++, start++)
        if (ascii_lower(*string) != ascii_lower(*start)) return false;
    return true;
}

bool equal_ignoring_case(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && starts_with_ignoring_case(a, b);
}

bool ends_with_ignoring_case(const char *string, const char *ending)
{
    size_t length = strlen(string), ending_length = strlen(ending);
    return length >= ending_length &&
           starts_with_ignoring_case(string + length - ending_length, ending);
}

bool contains_ignoring_case(const char *string, const char *part)
{
    for (; *string; string++)
        if (starts_with_ignoring_case(string, part)) return true;
    return false;
}
