/* Timing the parallel sum and the histogram, and checking them against the CPU. */
#ifndef FLORET_CLI_REDUCTIONS_H
#define FLORET_CLI_REDUCTIONS_H

#include "benchmark.h"
#include "statistics.h"

#include <floret.h>

typedef struct sum_trial {
    bool is_histogram;
    floret_sum_method method;
    uint32_t threads, items;
    summary time;
    bool correct;
} sum_trial;

enum { MAX_SUM_TRIALS = 64 };

/* Times the reduction at each number of threads and items. Without `all_methods`, only the method
 * that frames use is tried. Returns the number of trials, or zero on failure. */
size_t try_reductions(benchmark *b, bool all_methods, sum_trial trials[MAX_SUM_TRIALS],
                      floret_error *err);

#endif
