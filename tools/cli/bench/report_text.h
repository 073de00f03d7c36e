/* The measured rows as a table for the screen, as JSON and as CSV. */
#ifndef FLORET_CLI_REPORT_TEXT_H
#define FLORET_CLI_REPORT_TEXT_H

#include "benchmark.h"

#include <floret.h>
#include <stdio.h>

void report_table(const benchmark *b, FILE *stream);
bool report_json(const benchmark *b, FILE *stream, floret_error *err);
void report_csv(const benchmark *b, FILE *stream);

#endif
