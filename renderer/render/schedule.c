#include "render/schedule.h"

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

floret_rect with_apron(floret_rect rect, floret_extent image)
{
    uint32_t left = rect.x - (rect.x > 0), top = rect.y - (rect.y > 0);
    return (floret_rect){left, top, MIN(rect.x + rect.width + 1, image.width) - left,
                         MIN(rect.y + rect.height + 1, image.height) - top};
}

/* `area` is the rays of one sample that a submission can take. */
static bool start_band(const schedule *s, double budget, double area, work *w)
{
    uint32_t bottom = s->region.y + s->region.height;
    uint32_t top = w->samples == 0 ? s->region.y : w->band.y + w->band.height;
    if (top == bottom) return false;
    /* Whole rows if the budget allows, and otherwise square tiles, which have the least rim. */
    double rows = fmax(area / s->region.width, sqrt(area));
    rows = fmin(rows, SUBMISSIONS_A_BAND * budget / s->region.width / s->samples);
    w->band = (floret_rect){s->region.x, top, s->region.width,
                            cut(s, top, bottom, rows, s->grid.height, s->max_tile.height)};
    w->held = s->first_look ? with_apron(w->band, s->image) : w->band;
    return true;
}

bool schedule_next(schedule *s, double budget, work *next)
{
    work w = s->last;
    double area = budget / MIN(s->samples, SAMPLES_TOGETHER);
    bool is_looking = w.first_sample < s->first_look;
    uint32_t end = is_looking ? s->first_look : s->samples;
    floret_rect swept = is_looking ? w.held : w.band;
    bool starts_band = w.samples == 0 || w.ends_band;
    bool starts_tile = starts_band || w.first_sample + w.samples == end;
    w.classifies = !starts_band && starts_tile && w.tile.x + w.tile.width == swept.x + swept.width;
    if (starts_band && !start_band(s, budget, area, &w)) return false;
    if (starts_band || w.classifies) {
        is_looking = starts_band && s->first_look;
        end = is_looking ? s->first_look : s->samples;
        swept = is_looking ? w.held : w.band;
        w.tile = (floret_rect){swept.x, swept.y, 0, swept.height};
    }
    uint32_t right = swept.x + swept.width;
    w.first_sample += w.samples;
    if (starts_tile) {
        w.tile.x += w.tile.width;
        /* An apron is no reason for a sliver of a tile. */
        double width = area / w.tile.height * 1.05;
        w.tile.width = cut(s, w.tile.x, right, width, s->grid.width, s->max_tile.width);
        w.first_sample = is_looking ? 0 : s->first_look;
    }
    double affordable = 1.1 * budget / w.tile.width / w.tile.height;
    w.samples =
        (uint32_t)fmax(1, fmin(MIN(end - w.first_sample, MAX_SAMPLES_A_SUBMISSION), affordable));
    if (w.samples > SAMPLES_TOGETHER && w.first_sample + w.samples < end)
        w.samples -= w.samples % SAMPLES_TOGETHER;
    w.ends_band = w.first_sample + w.samples == s->samples && w.tile.x + w.tile.width == right;
    *next = s->last = w;
    return true;
}
