/* Measuring rows. Checking the picture, counting and timing each take a render of their own. */
#ifndef FLORET_CLI_MEASURE_H
#define FLORET_CLI_MEASURE_H

#include "benchmark.h"

#include <floret.h>

/* Times the rows in turn, round after round, so that a drifting clock rate treats them alike. */
bool time_interleaved(benchmark *b, row *rows, size_t count, bool also_without_stores,
                      floret_error *err);

/* Fills in all the statistics of every row, and ranks the rows of each scene. */
bool measure_rows(benchmark *b, floret_error *err);

#endif
