/* The report for programs: JSON and CSV. Rows are in the order in which they were asked for. */
#ifndef FLORET_CLI_REPORT_DATA_H
#define FLORET_CLI_REPORT_DATA_H

#include "hash.h"
#include "report.h"

#include <jansson.h>
#include <stdio.h>

bool report_json(const report *all, FILE *stream, floret_error *err);
void report_csv(const report *all, FILE *stream);

/* Returns a new object with those members of a row that are known before it is measured. */
json_t *row_settings_json(const row *r);

/* Returns a hash of the scene's keys, formula and images, or zeros if the scene cannot be written
 * as text. */
hash_text scene_hash_of(const row *r);

#endif
