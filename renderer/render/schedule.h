/* Cutting a frame into submissions. The region goes in bands from the top. A band goes through each
 * stage of the frame's passes, a stage in tiles from the left, and a tile in runs of samples. No
 * pixel depends on the cuts, so they may depend on timing. */
#ifndef FLORET_RENDER_SCHEDULE_H
#define FLORET_RENDER_SCHEDULE_H

#include "passes/band.h"

enum {
    MAX_SAMPLES_PER_SUBMISSION = FL_MAX_SAMPLES,
    /* A checkpoint keeps only finished bands, so a band should not take much more than a second. */
    SUBMISSIONS_PER_BAND = 32,
    /* Where so thin a band would waste time, it may take up to about half a minute. */
    MAX_SUBMISSIONS_PER_BAND = 750,
};

/* The work of one submission. Rectangles are in pixels of the full image. */
typedef struct tile_job {
    floret_rect band;            /* as wide as the region */
    floret_rect band_with_apron; /* what the GPU's buffers hold */
    uint32_t stage;
    floret_rect tile;
    uint32_t first_sample, samples; /* no samples in a stage that runs once per pixel */
    bool ends_band;
} tile_job;

typedef struct schedule {
    floret_extent image;
    floret_rect region;
    uint32_t samples;          /* that a pixel is expected to take */
    uint32_t samples_together; /* a tile is small enough for this many in one submission */
    /* A submission takes at least this many samples, or all that are left. In a counted frame, that
     * keeps timing from deciding which samples share a subgroup. */
    uint32_t min_samples;
    /* With fewer pixels in a band, the GPU would idle in part. */
    uint32_t min_band_pixels;
    const stage_list *stages; /* borrowed */
    uint32_t fixed_tile;      /* the side that the user asked for, or zero */
    floret_extent max_tile;   /* as in band_layout */
    /* Automatic cuts fall on multiples of this, so that workgroups stay whole. */
    floret_extent grid;
    tile_job last; /* the job that was given last; starts as {0} */
} schedule;

/* Gives the next job, of about `budget` rays, or returns false at the end. */
bool schedule_next(schedule *s, double budget, tile_job *next);

/* Whether the next job will take more samples of the tile that this earlier one worked on. */
bool schedule_is_within(const schedule *s, const tile_job *job);

/* Leaves out the remaining samples of the present tile, and returns their rays. A later stage must
 * follow, whose job can end the band. */
double schedule_skip_tile(schedule *s);

static inline bool job_starts_band(const tile_job *job)
{
    return job->stage == 0 && job->first_sample == 0 && job->tile.x == job->band_with_apron.x;
}

static inline double job_rays(const tile_job *job)
{
    return (double)job->tile.width * job->tile.height * job->samples;
}

#endif
