/* An exclusive prefix sum of 32-bit values, in place. See shaders/passes/prefix_sum.comp. */
#ifndef FLORET_PASSES_PREFIX_SUM_H
#define FLORET_PASSES_PREFIX_SUM_H

#include "passes/workspace.h"

/* Appends a pass for each phase, and returns the first. `coalesces` is false only in the benchmark
 * that measures what coalesced accesses gain. */
const pass *add_prefix_sum_passes(pass_list *list, resource values, bool coalesces);

/* Records those passes, for the first `count` values. */
void record_prefix_sum(gpu_commands *commands, workspace *space, const pass *first, uint32_t count);

#endif
