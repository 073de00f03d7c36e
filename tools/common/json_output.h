/* Helpers for writing reports with jansson. Each json_t that is returned is a new reference. */
#ifndef FLORET_COMMON_JSON_OUTPUT_H
#define FLORET_COMMON_JSON_OUTPUT_H

#include <floret.h>
#include <jansson.h>
#include <stdio.h>

/* JSON has no NaN or infinity, so those become null. */
json_t *json_real_or_null(double number);

/* Returns a JSON string. Unlike json_string, this accepts text that is not UTF-8, and turns its
 * bytes outside ASCII into question marks. */
json_t *json_text(const char *string);

/* Returns an object with the counts of each kind of work, such as "shadows". The result must come
 * from a render that counted. */
json_t *work_json(const floret_result *counted);

/* Writes `root` with indentation, and releases it. NULL is reported as a lack of memory. */
bool write_json(FILE *stream, json_t *root, floret_error *err);

/* Like write_json, but to a file that appears whole or not at all. */
bool write_json_file(const char *path, json_t *root, floret_error *err);

#endif
