/* The survey of field/survey.h in the live view, so that `auto` drops the same shortcuts there as
 * in a render. A new formula is surveyed at once, and then each view that comes to rest. */
#ifndef FLORET_LIVE_SURVEYING_H
#define FLORET_LIVE_SURVEYING_H

#include "live/state.h"

/* Starts a survey if one is due, and says in *is_due whether this frame has a part of one to
 * record. *is_settled is false until the present view has been surveyed. */
bool surveying_prepare(const live_frame_ctx *ctx, bool is_at_rest, bool *is_due, bool *is_settled,
                       floret_error *err);

/* Records as many of its rays as a frame allows. */
void surveying_record(const live_frame_ctx *ctx);

#endif
