/* A growing string, and numbers as text whatever the locale. */
#ifndef FLORET_BASE_TEXT_H
#define FLORET_BASE_TEXT_H

#include "base/error.h"

/* Starts as {0}. Running out of memory is remembered, so check once, at text_take. */
typedef struct text {
    char *data;
    size_t length, capacity;
    bool failed;
} text;

void text_append(text *t, const char *bytes, size_t length);
void text_printf(text *t, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add(text *t, const char *string);
/* Bytes that this adds have no set value. */
bool text_resize(text *t, size_t length);
/* Never NULL; lives until the text changes. */
const char *text_string(const text *t);
/* Hands the string over for the caller to free, and empties the text. */
char *text_take(text *t, floret_error *err);
void text_free(text *t);

char ascii_lower(char c);
bool ascii_is_space(char c);
bool ascii_is_digit(char c);
const char *skip_spaces(const char *cursor);
/* The length without the spaces at the end. */
size_t trimmed_length(const char *start, size_t length);
/* Moves *cursor past `word` and the spaces before it, if it is there. */
bool skip_word(const char **cursor, const char *word);
bool equal_ignoring_case(const char *a, const char *b);
bool starts_with_ignoring_case(const char *string, const char *start);
bool ends_with_ignoring_case(const char *string, const char *ending);
bool contains_ignoring_case(const char *string, const char *part);

#endif
