/* Cutting a frame into submissions. The region goes in bands from the top, a band in tiles from the
 * left, and a tile in runs of samples. No pixel depends on the cuts, so they may follow the clock.
 */
#ifndef FLORET_TRACE_SCHEDULE_H
#define FLORET_TRACE_SCHEDULE_H

#include "floret.h"

enum { MAX_SAMPLES_A_SUBMISSION = 64 };

typedef struct work {
    floret_rect band; /* as wide as the region */
    floret_rect tile; /* as high as the band */
    uint32_t first_sample, samples;
    bool ends_band;
} work;

typedef struct schedule {
    floret_rect region;
    uint32_t samples;
    uint32_t fixed_tile; /* or zero */
    floret_extent max_tile;
    floret_extent grid; /* automatic cuts fall on multiples of this, so that groups stay whole */
    work last;          /* starts as {0} */
} schedule;

/* Gives the next piece, of about `budget` rays, or false at the end. */
bool schedule_next(schedule *s, double budget, work *next);

static inline double work_rays(const work *w)
{
    return (double)w->tile.width * w->tile.height * w->samples;
}

#endif
