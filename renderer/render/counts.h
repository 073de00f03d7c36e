/* From the GPU's counters, which are totals, to a result's means and shares. */
#ifndef FLORET_RENDER_COUNTS_H
#define FLORET_RENDER_COUNTS_H

#include "passes/config.h"
#include "schema/interface.h"

/* What a render's shaders could count. Each level includes those before it. */
typedef enum count_level { COUNTED_EVENTS, COUNTED_EVALUATIONS, COUNTED_LANES } count_level;

static inline count_level count_level_of(const render_config *config)
{
    if (!config->is_counting) return COUNTED_EVENTS;
    return config->has_ballots ? COUNTED_LANES : COUNTED_EVALUATIONS;
}

/* Fills in the result's means and shares, from counters that are totals over `rays` rays.
 * `stats->samples` must be set. What was not counted becomes NaN. */
void stats_from_counters(floret_result *stats, const struct fl_render_counters *counters,
                         double rays, count_level level);

/* Returns the samples per pixel: their mean if film.noise is on, and otherwise the scene's
 * number. */
double stats_samples_taken(const floret_result *stats);

/* The lists of a counted result. It starts as {0}, and owns the strings of its branches. */
typedef struct lane_counts {
    floret_work work[FL_WORKS];
    ARRAY_OF(floret_branch) branches;
    char *strings;
} lane_counts;

/* Fills in the lists, with counts per pixel. This fails only for lack of memory. Free the counts
 * whether or not it succeeds. */
bool lane_counts_read(lane_counts *counts, const struct fl_render_counters *counters, double pixels,
                      count_level level, const formula *f, floret_error *err);
void lane_counts_free(lane_counts *counts);

#endif
