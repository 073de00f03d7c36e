/* A growing string, which also holds the bytes of files, and helpers for ASCII that do not depend
 * on the locale. */
#ifndef FLORET_BASE_TEXT_H
#define FLORET_BASE_TEXT_H

#include "base/error.h"

/* A text starts as {0} and owns its data, which it keeps terminated by a zero. Once memory has run
 * out, `failed` stays set and nothing more is added, so one check at the end is enough. */
typedef struct text {
    char *data;              /* NULL until something is added */
    size_t length, capacity; /* in bytes; the length leaves out the terminating zero */
    bool failed;
} text;

/* These add to the end. The bytes may include zeros. */
void text_append(text *t, const char *bytes, size_t length);
void text_printf(text *t, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add(text *t, const char *string);

/* Sets the length, and returns false if memory ran out. Bytes that this adds have no set value. */
bool text_resize(text *t, size_t length);

/* Returns the contents, or "" if there are none. The pointer is valid until the text changes. */
const char *text_string(const text *t);

/* Hands the string over for the caller to free, and empties the text. If memory ran out at any
 * point, this returns NULL and sets the error. */
char *text_take(text *t, floret_error *err);

/* Frees the data and leaves {0}. */
void text_free(text *t);

char ascii_lower(char c);
bool ascii_is_space(char c);
bool ascii_is_digit(char c);

/* Returns the first character at or after `cursor` that is not white space. */
const char *skip_spaces(const char *cursor);

/* Returns `length` less the white space at the end of those bytes. */
size_t trimmed_length(const char *start, size_t length);

/* If `word` comes next after any spaces, this moves *cursor past it and returns true. */
bool skip_word(const char **cursor, const char *word);

bool equal_ignoring_case(const char *a, const char *b);
bool starts_with_ignoring_case(const char *string, const char *start);
bool ends_with_ignoring_case(const char *string, const char *ending);
bool contains_ignoring_case(const char *string, const char *part);

#endif
