/* The answer in a few sentences: which row to use, and why the others lose. */
#ifndef FLORET_CLI_VERDICT_H
#define FLORET_CLI_VERDICT_H

#include "benchmark.h"

/* Writes one paragraph, with no newline, on a scene's ranked rows. Each was timed `repeats`
 * times. */
void write_verdict(FILE *stream, row_span rows, size_t repeats);

#endif
