/* Which config draws a live frame. The general one serves any values, so a slider acts at once.
 * When the values have rested, the specialised one that a render would use is compiled, and takes
 * over. */
#ifndef FLORET_LIVE_CONFIGURE_H
#define FLORET_LIVE_CONFIGURE_H

#include "live/state.h"

/* Fills in the context's configs, uniforms and eye probe. Returns false if no pipelines are ready,
 * and sets live->problem if they never will be. */
bool configure_frame(live_frame_ctx *ctx);

/* Makes the specialised config for any settings, such as the rival's. On failure it sets
 * live->problem, and returns false. */
bool live_config(const live_frame_ctx *ctx, const floret_settings *settings, render_config *config);

/* Whether the list's pipelines are ready. If not, they are compiled in the background. */
bool live_get_pipelines(floret_live *live, pass_list *list);

/* Sets a frame up, and returns whether its pipelines are ready, as live_get_pipelines does. */
bool live_setup_frame(const live_frame_ctx *ctx, const render_config *config, frame_state *frame);

#endif
