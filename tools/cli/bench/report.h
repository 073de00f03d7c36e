/* All that the reports show of a finished run. */
#ifndef FLORET_CLI_REPORT_H
#define FLORET_CLI_REPORT_H

#include "arguments.h"
#include "benchmark.h"

/* All of it is borrowed. */
typedef struct report {
    const benchmark *measured;
    const arguments *command_line;
    const char *verdict; /* A line for the baseline if there is one, and then one for each scene. */
    bool has_baseline;
} report;

enum { WORST_BRANCHES = 5 };

/* Returns entry `index` of the row's ifs and loops that left the most lanes idle, with the worst
 * first. Returns NULL past the last one, or past WORST_BRANCHES. */
static inline const floret_branch *worst_branch(const row *r, size_t index)
{
    const floret_branch *branch = floret_result_branch(original_of(r)->counted, index);
    return index < WORST_BRANCHES && branch && branch->lost_lanes > 0 ? branch : NULL;
}

#endif
