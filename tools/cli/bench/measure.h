/* Timing rows. */
#ifndef FLORET_CLI_MEASURE_H
#define FLORET_CLI_MEASURE_H

#include "benchmark.h"

#include <floret.h>

/* Times the rows in turn, round after round, so that a drifting clock rate treats them alike. Rows
 * that have been counted are also timed without their stores, and get their ceiling in each round.
 * A row with an original is passed over. */
bool time_interleaved(benchmark *b, row_span rows, floret_error *err);

#endif
