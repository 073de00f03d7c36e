/* A device, and all that is kept on it from one frame to the next. */
#ifndef FLORET_RENDER_RENDERER_H
#define FLORET_RENDER_RENDERER_H

#include "field/survey.h"
#include "image/oidn.h"
#include "render/schedule.h"

/* The host reads one submission's results while the GPU works on the other. */
enum { SLOT_COUNT = 2 };

typedef struct submission_slot {
    gpu_commands *commands;
    gpu_buffer *readback; /* for the layers of the band that the job ends */
    gpu_buffer *counters; /* a copy of the render's, as the job leaves them */
    tile_job job;
} submission_slot;

struct floret_renderer {
    pass_runner runner;
    submission_slot slots[SLOT_COUNT];
    floret_settings tuned; /* what `floret tune` chose, or zeros */
    survey last_survey;    /* kept, since floret_render often follows floret_renderer_choose */
    oidn_denoiser *oidn;   /* NULL until a frame needs it; the frames of a film share it */
};

#endif
