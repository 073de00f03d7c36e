/* The value of one key: read, checked and written out. Errors leave the key's name to the
 * caller. */
#ifndef FLORET_SCHEMA_VALUE_H
#define FLORET_SCHEMA_VALUE_H

#include "base/text.h"

#include <jansson.h>

typedef struct key_value {
    double numbers[4]; /* a bool is 0 or 1, a choice is its index, and a colour is sRGB */
    char text[FLORET_VALUE_TEXT_SIZE]; /* a gradient or a path */
} key_value;

/* Each of these checks the value against the key's type and limits, and changes `value` only if it
 * passes. */
bool value_from_numbers(const floret_key *key, const double *numbers, size_t count,
                        key_value *value, floret_error *err);
bool value_from_text(const floret_key *key, const char *string, key_value *value,
                     floret_error *err);
bool value_from_json(const floret_key *key, const json_t *json, key_value *value,
                     floret_error *err);

/* If the JSON is a string, or a gradient's list of strings, this appends it to `out` as
 * value_from_text takes it, and returns true. */
bool value_json_is_text(const floret_key *key, const json_t *json, text *out);

/* Writes text from which value_from_text reads the same value, bit for bit. */
void value_to_text(const floret_key *key, const key_value *value,
                   char string[FLORET_VALUE_TEXT_SIZE]);

/* Returns a new reference, or NULL if memory ran out or a path is not UTF-8. */
json_t *value_to_json(const floret_key *key, const key_value *value);

bool values_equal(const floret_key *key, const key_value *a, const key_value *b);

#endif
