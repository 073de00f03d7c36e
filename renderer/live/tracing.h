/* Recording the tracing and developing of the two render targets. tasks.c has chosen the task,
 * reserved its buffers, and begun the slot's commands. */
#ifndef FLORET_LIVE_TRACING_H
#define FLORET_LIVE_TRACING_H

#include "live/state.h"

/* Records live->whole, or its next part if one submission cannot hold it. A finished frame is added
 * to the history. */
void record_whole_frame(const live_frame_ctx *ctx);

/* Records the next part of the fine target's sweep, with as many samples as a frame has time
 * for. */
void record_refining(const live_frame_ctx *ctx);

/* Whether target `index` is on screen, and was developed with other film settings than the present
 * ones. A target that is being traced in parts has rows without samples, and must wait. */
bool is_developing_due(const live_frame_ctx *ctx, int index);

/* Develops the targets that are due, and updates the images that the presenter samples. */
void record_pictures(const live_frame_ctx *ctx);

#endif
