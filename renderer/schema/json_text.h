/* Reading and writing JSON that people edit by hand. */
#ifndef FLORET_SCHEMA_JSON_TEXT_H
#define FLORET_SCHEMA_JSON_TEXT_H

#include "floret.h"

#include <jansson.h>

/* Parses JSON that may have comments and trailing commas. Every number becomes a real, so that 6
 * and 6.0 are the same. `name` is for messages. The caller owns the result. */
json_t *json_text_parse(const char *source, const char *name, floret_error *err);

/* Returns indented JSON, for the caller to free. Numbers take the fewest digits that read back the
 * same, and a list of them takes one line. Text that would exceed `max_bytes` is written without
 * spaces, and refused if it still does. */
char *json_text_format(json_t *root, size_t max_bytes, floret_error *err);

#endif
