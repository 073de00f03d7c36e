/* The ceiling: how fast the device evaluates the formula when no lane ever idles. */
#ifndef FLORET_RENDER_CEILING_H
#define FLORET_RENDER_CEILING_H

#include "passes/peak_rate.h"
#include "passes/runner.h"

/* All that it takes to measure one frame's ceiling again. It starts as {0}. */
typedef struct ceiling_trial {
    float4 *points; /* job.points of them; the owner frees this */
    peak_rate_job job;
} ceiling_trial;

/* Takes a sample of the `point_count` points that a counting frame has just left on the GPU, finds
 * a run of the right length, and stores the evaluations per second in *rate. The GPU must still
 * hold the frame's uniforms. */
bool ceiling_measure(ceiling_trial *trial, pass_runner *runner, const pass_list *list,
                     uint32_t point_count, double *rate, floret_error *err);

#endif
