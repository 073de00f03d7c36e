/* Automatic exposure in the live view. The exposure moves gradually towards each new reading. Once
 * the view has rested, it is set to exactly the reading that a render would take. */
#ifndef FLORET_LIVE_METERING_H
#define FLORET_LIVE_METERING_H

#include "live/state.h"

/* Sets up the proxy and its buffers if this frame is to meter, and says so in *is_due. */
bool metering_prepare(const live_frame_ctx *ctx, frame_state *proxy, bool *is_due,
                      floret_error *err);

/* Records as much of the proxy as a frame allows, and a reading when it is whole. */
void metering_record(const live_frame_ctx *ctx, frame_state *proxy);

#endif
