/* What a render gives back. */
#ifndef FLORET_RENDER_RESULT_H
#define FLORET_RENDER_RESULT_H

#include "render/tracer.h"

typedef struct full_result {
    floret_result public; /* first, so that each can be cast to the other */
    floret_settings settings;
    floret_pass passes[2]; /* by pass_id; one that does not run has no name */
    floret_image *layers[FL_LAYERS];
    uint64_t last_tick;
} full_result;

/* Makes room for the layers in `kept_layers`. */
full_result *result_create(const gpu_adapter *adapter, const tracer *t, uint32_t kept_layers,
                           floret_error *err);

void result_add_times(full_result *r, const gpu_device *gpu, const gpu_times *times);

/* Turns totals over `rays` rays into the result's figures. */
void figures_from_tally(floret_result *figures, const struct fl_render_counters *tally, double rays,
                        bool counted);

#endif
