/* One frame, ready to run: which passes it takes, in what order, over which tile. */
#ifndef FLORET_RENDER_TRACER_H
#define FLORET_RENDER_TRACER_H

#include "render/program.h"
#include "render/schedule.h"
#include "render/workspace.h"

typedef struct tracer {
    plan plan;
    band band;
    program program;
    struct fl_uniforms frame;
    uint32_t total_samples;
    bool develops_each_sample; /* and not only the last */
    bool skip_stores;
    /* For motion blur, a scene to move to each sample's moment; else NULL. Borrowed. */
    floret_scene *moving;
    double time, shutter_seconds;
} tracer;

/* Fills in the frame and the band from the scene and the plan. */
void tracer_aim(tracer *t, const gpu_device *gpu, const floret_scene *scene, band_needs needs);

/* Records the work's samples into a batch that has begun, with the timestamps of the plan's profile
 * labelled by pass_id. */
bool tracer_record(tracer *t, gpu_batch *batch, const workspace *space, const work *w,
                   floret_error *err);

/* Records the sum of each plane of counts into the tally. */
void record_reduction(gpu_batch *batch, const gpu_pipeline *reduce, const floret_settings *settings,
                      uint32_t planes, struct fl_reduce_constants where);

/* Zeroes all but the meter's memory. */
void record_tally_reset(gpu_batch *batch, const workspace *space);
void record_tally_copy(gpu_batch *batch, const workspace *space, const gpu_buffer *to);

/* The cuts of the tracer's region. */
schedule tracer_schedule(const tracer *t);

#endif
