/* What the reports need beyond jansson. Each json_t that is returned is a new reference. */
#ifndef FLORET_COMMON_JSON_OUTPUT_H
#define FLORET_COMMON_JSON_OUTPUT_H

#include <floret.h>
#include <jansson.h>
#include <stdio.h>

/* JSON has no NaN or infinity, so those become null. */
json_t *json_real_or_null(double number);

/* Takes any bytes. In a string that is not UTF-8, all but ASCII becomes question marks. */
json_t *json_text(const char *string);

/* Has a member for each kind of work in a render that counted it. */
json_t *work_json(const floret_result *counted);

/* Writes `root` with indentation, and releases it. NULL is reported as a lack of memory. */
bool write_json(FILE *stream, json_t *root, floret_error *err);

/* The same, to a file that appears whole or not at all. */
bool write_json_file(const char *path, json_t *root, floret_error *err);

#endif
