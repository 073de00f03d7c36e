/* Rendering an image that the GPU holds whole, in reading order, over as many submissions as its
 * cost needs. The live view and the proxies work this way. A file is rendered in bands instead; see
 * schedule.h. */
#ifndef FLORET_RENDER_SWEEP_H
#define FLORET_RENDER_SWEEP_H

#include "render/frame.h"

typedef struct sweep {
    uint32_t first_sample, samples; /* that each pixel gets in this sweep */
    uint32_t x, y;                  /* the next pixel to trace */
    uint32_t developed_rows; /* The passes that follow tracing have seen these rows' samples. */
} sweep;

/* Records the next part of the sweep: about `budget` rays, and at least one pixel. The later passes
 * have run over all of it when the sweep is done. Returns the rays that were recorded. */
double sweep_record(sweep *s, frame_state *frame, gpu_commands *commands, workspace *space,
                    double budget);

/* Records the passes that follow tracing, over the whole image. That applies new film settings to
 * the samples that are there. */
void sweep_record_developing(frame_state *frame, gpu_commands *commands, workspace *space);

static inline bool sweep_is_at_start(const sweep *s)
{
    return s->x == 0 && s->y == 0;
}

static inline bool sweep_is_done(const sweep *s, const frame_state *frame)
{
    return s->y >= frame_config(frame)->settings.height;
}

#endif
