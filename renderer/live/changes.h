/* Noticing what has changed since the last live frame, and dropping only what that spoils. */
#ifndef FLORET_LIVE_CHANGES_H
#define FLORET_LIVE_CHANGES_H

#include "live/state.h"

/* Compares this frame with the last. A change of the radiance that reaches the camera drops the
 * samples. A change of the film, such as the exposure or the tone map, only has them developed
 * again. */
void note_changes(const live_frame_ctx *ctx);

/* Restarts a rate controller if anything has changed that can multiply what a ray of `config`
 * costs: the scene, or what its general shaders are compiled for. Returns whether it did. */
bool restart_rate_if_needed(const live_frame_ctx *ctx, const render_config *config, int rate);

#endif
