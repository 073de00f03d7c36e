/* Counting a row's evaluations and lanes, in renders of their own that are never timed. */
#ifndef FLORET_CLI_COUNTS_H
#define FLORET_CLI_COUNTS_H

#include "benchmark.h"

/* Fills in `counted`, the subgroups' shape, the maps and the statistics that come from counts. A
 * row with an original is passed over. */
bool count_row(benchmark *b, row *r, floret_error *err);

#endif
