/* What a live frame sends back to the host, and what the view learns from it two frames later. */
#ifndef FLORET_LIVE_READBACK_H
#define FLORET_LIVE_READBACK_H

#include "live/state.h"

/* Waits for the slot's frame if it is in flight, and takes its times and figures into the status
 * and the rate controllers. With a `frame_rate` of zero, the rate controllers are left alone. */
bool readback_finish(floret_live *live, live_slot *slot, double frame_rate, floret_error *err);

/* Does the same for both slots, oldest first. Buffers may be replaced after that. */
bool readback_finish_all(floret_live *live, floret_error *err);

/* Records into slot->present the copies of the target's depth at the centre, and of its depth and
 * object under the pointer. */
void readback_record_depths(render_target *target, live_slot *slot, const floret_live_frame *asked);

/* Whether a task has been submitted whose figures have not been taken in. */
bool readback_is_pending(const floret_live *live);

#endif
