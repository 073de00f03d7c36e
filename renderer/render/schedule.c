#include "render/schedule.h"

#include <assert.h>
#include <math.h>

/* The length of the piece that begins at `start`: about `wanted`, at most `max`, and ending on the
 * grid or at `end`. */
static uint32_t cut(const schedule *s, uint32_t start, uint32_t end, double wanted, uint32_t grid,
                    uint32_t max)
{
    max = MIN(max, end - start);
    if (s->fixed_tile) return MIN(s->fixed_tile, max);
    uint32_t length = (uint32_t)fmin(wanted, max);
    if (start + length == end) return length;
    uint32_t stop = MAX((start + length) / grid, start / grid + 1) * grid;
    return MIN(stop - start, max);
}

/* Returns how many pixels a tile may have, if `budget` rays are to give each of them
 * samples_together samples. */
static double tile_area(const schedule *s, double budget)
{
    return budget / MIN(s->samples, s->samples_together);
}

/* The part of the image that the job's stage covers for its band. */
static floret_rect area_of(const schedule *s, const tile_job *job)
{
    return stage_area(&s->stages->stages[job->stage], job->band, s->image);
}

static void start_tile(const schedule *s, double budget, uint32_t x, tile_job *job)
{
    const stage *current = &s->stages->stages[job->stage];
    floret_rect area = area_of(s, job);
    /* The five percent keep an apron from leaving a sliver of a tile. Passes that trace nothing are
     * quick, and take all that fits. */
    double width =
        stage_takes_samples(current) ? 1.05 * tile_area(s, budget) / area.height : area.width;
    job->tile = (floret_rect){
        .x = x,
        .y = area.y,
        .width = cut(s, x, area.x + area.width, width, s->grid.width, s->max_tile.width),
        .height = area.height};
    job->first_sample = current->first_sample;
}

static void start_stage(const schedule *s, double budget, uint32_t index, tile_job *job)
{
    job->stage = index;
    start_tile(s, budget, area_of(s, job).x, job);
}

static void start_band(const schedule *s, double budget, uint32_t top, tile_job *job)
{
    /* A tile has whole rows if the budget allows. Otherwise it is square, which gives the shortest
     * edge for its area. */
    double area = tile_area(s, budget);
    double rows = fmax(area / s->region.width, sqrt(area));
    double rows_per_submission = budget / s->region.width / s->samples;
    rows = fmin(rows, SUBMISSIONS_PER_BAND * rows_per_submission);
    /* A thin band can be slow: it may not fill the GPU, and each band traces its apron again. */
    const double rows_per_apron_row = 16;
    double efficient_rows = fmax(fmin(s->min_band_pixels, area) / s->region.width,
                                 rows_per_apron_row * s->stages->stages[0].apron);
    rows = fmax(rows, fmin(efficient_rows, MAX_SUBMISSIONS_PER_BAND * rows_per_submission));
    uint32_t bottom = s->region.y + s->region.height;
    job->band =
        (floret_rect){.x = s->region.x,
                      .y = top,
                      .width = s->region.width,
                      .height = cut(s, top, bottom, rows, s->grid.height, s->max_tile.height)};
    job->band_with_apron = stage_area(&s->stages->stages[0], job->band, s->image);
    start_stage(s, budget, 0, job);
}

static uint32_t choose_samples(const schedule *s, const tile_job *job, double budget)
{
    uint32_t left = s->stages->stages[job->stage].end_sample - job->first_sample;
    if (left == 0) return 0;
    const double slack = 1.1; /* so that a tile whose size was rounded up keeps its samples */
    double affordable = fmax(slack * budget / job->tile.width / job->tile.height, s->min_samples);
    uint32_t samples = (uint32_t)fmax(1, fmin(MIN(left, MAX_SAMPLES_PER_SUBMISSION), affordable));
    if (samples > SAMPLES_TOGETHER && samples < left) samples -= samples % SAMPLES_TOGETHER;
    return samples;
}

static bool ends_tile(const schedule *s, const tile_job *job)
{
    return job->first_sample + job->samples == s->stages->stages[job->stage].end_sample;
}

static bool ends_stage(const schedule *s, const tile_job *job)
{
    floret_rect area = area_of(s, job);
    return ends_tile(s, job) && job->tile.x + job->tile.width == area.x + area.width;
}

bool schedule_is_within(const schedule *s, const tile_job *job)
{
    const tile_job *last = &s->last;
    return last->stage == job->stage && last->tile.x == job->tile.x &&
           last->band.y == job->band.y && !ends_tile(s, last);
}

double schedule_skip_tile(schedule *s)
{
    assert(s->last.stage + 1 < s->stages->count);
    tile_job *last = &s->last;
    last->first_sample += last->samples;
    last->samples = s->stages->stages[last->stage].end_sample - last->first_sample;
    return job_rays(last);
}

bool schedule_next(schedule *s, double budget, tile_job *next)
{
    tile_job job = s->last;
    uint32_t band_bottom = job.band.y + job.band.height;
    if (job.band.height == 0)
        start_band(s, budget, s->region.y, &job);
    else if (job.ends_band && band_bottom == s->region.y + s->region.height)
        return false;
    else if (job.ends_band)
        start_band(s, budget, band_bottom, &job);
    else if (ends_stage(s, &job))
        start_stage(s, budget, job.stage + 1, &job);
    else if (ends_tile(s, &job))
        start_tile(s, budget, job.tile.x + job.tile.width, &job);
    else
        job.first_sample += job.samples;

    job.samples = choose_samples(s, &job, budget);
    job.ends_band = job.stage + 1 == s->stages->count && ends_stage(s, &job);
    *next = s->last = job;
    return true;
}
