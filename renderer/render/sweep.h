/* Tracing an image that the GPU holds whole, in reading order, over as many submissions as its cost
 * needs. The live view and the exposure meter work this way; a file's bands are schedule.h's. */
#ifndef FLORET_RENDER_SWEEP_H
#define FLORET_RENDER_SWEEP_H

#include "render/tracer.h"

typedef struct sweep {
    uint32_t first_sample, samples; /* that each pixel gets in this sweep */
    uint32_t x, y;                  /* the next pixel to trace */
} sweep;

/* Records the next part of the sweep: about `budget` rays, and at least one pixel. The rays that
 * were recorded are added to `rays`, which may be NULL. */
bool sweep_record(sweep *s, tracer *t, gpu_batch *batch, const workspace *space, double budget,
                  double *rays, floret_error *err);

static inline bool sweep_is_done(const sweep *s, const tracer *t)
{
    return s->y >= t->plan.settings.height;
}

#endif
