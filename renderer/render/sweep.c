#include "render/sweep.h"

#include <math.h>

/* Whole rows if the budget has room for one, and otherwise a part of a row. */
static floret_rect next_part(const sweep *s, floret_extent image, double pixels)
{
    if (s->x > 0 || pixels < image.width)
        return (floret_rect){s->x, s->y, (uint32_t)fmin(fmax(pixels, 1), image.width - s->x), 1};
    uint32_t rows = (uint32_t)fmin(pixels / image.width, image.height - s->y);
    /* Ending on a multiple of eight rows keeps the usual workgroups whole. */
    if (rows > 8 && s->y + rows < image.height) rows -= (s->y + rows) % 8;
    return (floret_rect){0, s->y, image.width, rows};
}

bool sweep_record(sweep *s, tracer *t, gpu_batch *batch, const workspace *space, double budget,
                  double *rays, floret_error *err)
{
    floret_rect all = t->plan.settings.region;
    floret_rect part = next_part(s, (floret_extent){all.width, all.height}, budget / s->samples);
    floret_extent max_tile = t->band.max_tile;
    uint32_t right = part.x + part.width, bottom = part.y + part.height;
    for (uint32_t y = part.y; y < bottom; y += max_tile.height) {
        for (uint32_t x = part.x; x < right; x += max_tile.width) {
            work w = {
                .band = all,
                .held = all,
                .tile = {x, y, MIN(max_tile.width, right - x), MIN(max_tile.height, bottom - y)},
                .first_sample = s->first_sample,
                .samples = s->samples,
            };
            if (!tracer_record(t, batch, space, &w, err)) return false;
            if (rays) *rays += work_rays(&w);
        }
    }
    s->x = right < all.width ? right : 0;
    if (s->x == 0) s->y = bottom;
    return true;
}
