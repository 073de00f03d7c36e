/* What a render gives back: its layers, and its figures. */
#ifndef FLORET_RENDER_RESULT_H
#define FLORET_RENDER_RESULT_H

#include "render/ceiling.h"
#include "render/counts.h"
#include "render/frame.h"

typedef struct full_result {
    floret_result public; /* first, so that each can be cast to the other */
    floret_settings settings;
    floret_pass passes[MAX_PASSES]; /* passes of one name are reported as one */
    size_t pass_count;
    floret_image *layers[LAYER_COUNT];
    lane_counts lanes;
    ceiling_trial ceiling;
} full_result;

/* Returns a result with an empty image for each of `kept_layers`, or NULL on failure. The frame
 * must have its pipelines. */
full_result *result_create(const frame_state *frame, const floret_scene *scene,
                           uint32_t kept_layers, floret_error *err);

/* Adds the times of one of the frame's submissions. */
void result_add_times(full_result *result, const frame_state *frame, const gpu_times *times);

#endif
