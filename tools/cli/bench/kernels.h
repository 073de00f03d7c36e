/* `floret bench --kernels`: the reductions, the histograms, and what each level of profiling
 * costs. */
#ifndef FLORET_CLI_KERNELS_H
#define FLORET_CLI_KERNELS_H

#include "benchmark.h"

#include <floret.h>
#include <stdio.h>

/* Prints the results, and also writes them to `json` unless that is NULL. Fails if a kernel's
 * answer differs from the CPU's. */
bool bench_kernels(benchmark *b, FILE *json, floret_error *err);

#endif
