/* The picture of a moving view. Quick frames are coarse, so each is added to those before it, which
 * are reprojected to the new camera. shaders/passes/reproject.comp says how. */
#ifndef FLORET_LIVE_HISTORY_H
#define FLORET_LIVE_HISTORY_H

#include "live/state.h"

/* Drops the history if anything in the scene but its camera has changed. Each frame must call this
 * before the functions below. */
void history_note_scene(const live_frame_ctx *ctx);

/* Readies the history for a quick frame that is about to start, and gives that frame its own jitter
 * and random numbers. `full` is the size of the finished picture. */
bool history_prepare(const live_frame_ctx *ctx, floret_extent full, frame_state *frame,
                     floret_error *err);

/* Adds the quick target's frame, which must be complete. */
void history_record(const live_frame_ctx *ctx);

/* Returns the buffer that holds the history's picture, in rows of 8-bit RGBA without gaps. */
gpu_buffer *history_picture(floret_live *live);

void history_destroy(live_history *history);

#endif
