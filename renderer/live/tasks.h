/* What a live frame traces. */
#ifndef FLORET_LIVE_TASKS_H
#define FLORET_LIVE_TASKS_H

#include "live/state.h"

/* Submits what the picture needs next, if anything, and says in the status whether it has settled.
 * The context must have been configured. */
bool run_next_task(const live_frame_ctx *ctx, floret_error *err);

#endif
