/* The peak rate, which reports call the ceiling: how fast the device evaluates the distance
 * estimator when no lane ever idles. It runs on the points that a counting frame kept. */
#ifndef FLORET_PASSES_PEAK_RATE_H
#define FLORET_PASSES_PEAK_RATE_H

#include "passes/workspace.h"

typedef struct peak_rate_job {
    uint32_t points;     /* in the buffer of points */
    uint32_t workgroups; /* each evaluates one of the points */
    uint32_t repeats;    /* evaluations per thread */
} peak_rate_job;

/* Records the pass. The list's config must have `keeps_points`. */
void record_peak_rate(gpu_commands *commands, workspace *space, const pass_list *list,
                      peak_rate_job job);

/* Returns how many evaluations of the formula the job makes. */
double peak_rate_evaluations(peak_rate_job job);

#endif
