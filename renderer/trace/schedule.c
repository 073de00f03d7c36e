#include "trace/schedule.h"

#include "base/common.h"

#include <math.h>

/* The length of the piece that starts at `start`: about `wanted`, and ending on the grid. */
static uint32_t cut(const schedule *s, uint32_t start, uint32_t end, double wanted, uint32_t grid,
                    uint32_t most)
{
    most = MIN(most, end - start);
    if (s->fixed_tile) return MIN(s->fixed_tile, most);
    uint32_t length = (uint32_t)fmin(wanted, most);
    if (start + length == end) return length;
    uint32_t stop = MAX((start + length) / grid, start / grid + 1) * grid;
    return MIN(stop - start, most);
}

bool schedule_next(schedule *s, double budget, work *next)
{
    work w = s->last;
    uint32_t right = s->region.x + s->region.width, bottom = s->region.y + s->region.height;
    w.first_sample += w.samples;
    if (w.samples == 0 || w.ends_band) {
        uint32_t top = w.samples == 0 ? s->region.y : w.band.y + w.band.height;
        if (top == bottom) return false;
        /* Whole rows if the budget allows, and otherwise square tiles, which have the least rim. */
        double rows = fmax(budget / s->region.width, sqrt(budget));
        w.band = (floret_rect){s->region.x, top, s->region.width,
                               cut(s, top, bottom, rows, s->grid.height, s->max_tile.height)};
        w.tile = (floret_rect){s->region.x, top, 0, w.band.height};
        w.first_sample = s->samples;
    }
    if (w.first_sample == s->samples) {
        w.tile.x += w.tile.width;
        w.tile.width =
            cut(s, w.tile.x, right, budget / w.tile.height, s->grid.width, s->max_tile.width);
        w.first_sample = 0;
    }
    uint32_t most = MIN(s->samples - w.first_sample, MAX_SAMPLES_A_SUBMISSION);
    w.samples = (uint32_t)fmax(1, fmin(most, budget / w.tile.width / w.tile.height));
    w.ends_band = w.first_sample + w.samples == s->samples && w.tile.x + w.tile.width == right;
    *next = s->last = w;
    return true;
}
