/* A device, and all that is kept on it from one frame to the next. */
#ifndef FLORET_RENDER_RENDERER_H
#define FLORET_RENDER_RENDERER_H

#include "render/choice.h"
#include "render/tracer.h"

/* The host reads one slot's results while the GPU works on the other's. */
enum { SLOT_COUNT = 2 };

typedef struct slot {
    gpu_batch batch;
    gpu_buffer readback;
    work work;
} slot;

struct floret_renderer {
    gpu_device gpu;
    pipeline_pool pipelines;
    workspace workspace;
    gpu_buffer tally_readback;
    slot slots[SLOT_COUNT];
    floret_settings tuned; /* what `floret tune` chose, or zeros */
    survey survey;         /* the last one */
};

/* Submits the batch and waits. Without timestamps, the time is the host's. */
bool run_timed(gpu_batch *batch, double *ms, floret_error *err);

/* Each of these small jobs waits for the GPU, and needs it idle. */

/* Milliseconds that a ray of this frame takes on average, from a coarse render of its region. */
bool probe_cost(floret_renderer *renderer, const tracer *t, double *ms_a_ray, floret_error *err);

/* Leaves the automatic exposure in the tally. */
bool measure_exposure(floret_renderer *renderer, const tracer *t, const floret_scene *scene,
                      floret_error *err);

/* Evaluations a second on the first `points` of those that a counting render kept. */
bool measure_ceiling(floret_renderer *renderer, const tracer *t, uint32_t points, double *rate,
                     floret_error *err);

#endif
