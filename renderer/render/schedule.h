/* Cutting a frame into submissions. The region goes in bands from the top, a band in tiles from the
 * left, and a tile in runs of samples. No pixel depends on the cuts, so they may follow the clock.
 *
 * Adaptive anti-aliasing goes over a band twice: a first look, with an apron of one pixel so that
 * every pixel has its neighbours, and then the rest of the samples. */
#ifndef FLORET_RENDER_SCHEDULE_H
#define FLORET_RENDER_SCHEDULE_H

#include "floret.h"

enum {
    MAX_SAMPLES_A_SUBMISSION = 64,
    /* A finished band is what a checkpoint keeps, so one is not to take much more than a second. */
    SUBMISSIONS_A_BAND = 32,
};

typedef struct work {
    floret_rect band; /* as wide as the region */
    floret_rect held; /* the band and its apron, if it has one */
    floret_rect tile;
    uint32_t first_sample, samples;
    bool classifies; /* the band's first look has just ended */
    bool ends_band;
} work;

typedef struct schedule {
    floret_extent image;
    floret_rect region;
    uint32_t samples;
    uint32_t first_look;    /* samples before pixels are classified, or zero */
    uint32_t fixed_tile;    /* or zero */
    floret_extent max_tile; /* without the apron */
    floret_extent grid; /* automatic cuts fall on multiples of this, so that groups stay whole */
    work last;          /* starts as {0} */
} schedule;

/* Gives the next piece, of about `budget` rays, or false at the end. */
bool schedule_next(schedule *s, double budget, work *next);

/* A submission aims at this many milliseconds: well under any driver's watchdog, with room for a
 * tile that costs several times the frame's mean. */
#define SUBMISSION_MS 40.0

/* How much larger the next submission may be than one that took `ms`: as much as keeps it within
 * `target_ms`, and at most `max_growth`. Time grows at most in proportion to the work. */
static inline double submission_growth(double ms, double target_ms, double max_growth)
{
    return ms * max_growth < target_ms ? max_growth : target_ms / ms;
}

/* How many samples are best taken together: lanes for one pixel, or cones for one dispatch. */
enum { SAMPLES_TOGETHER = 16 };

/* A rectangle and one pixel all round it, as far as that is in the image. */
floret_rect with_apron(floret_rect rect, floret_extent image);

static inline double work_rays(const work *w)
{
    return (double)w->tile.width * w->tile.height * w->samples;
}

#endif
