/* Checking each row's picture against that of the path single, and telling which rows show the same
 * picture and so may be ranked together. */
#ifndef FLORET_CLI_PICTURES_H
#define FLORET_CLI_PICTURES_H

#include "benchmark.h"

/* Fills in each row's `agrees`, `picture_number` and `original`, and the statistics of its picture
 * and of its pipeline. */
bool check_pictures(benchmark *b, row_span rows, floret_error *err);

#endif
