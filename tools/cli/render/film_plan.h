/* Which frames a run renders, and what is checked before the first of them. */
#ifndef FLORET_CLI_FILM_PLAN_H
#define FLORET_CLI_FILM_PLAN_H

#include "render_session.h"

#include <floret.h>

typedef struct film_plan {
    long first, last; /* The frames of all shards together. Both ends are included. */
    long own_first;   /* This shard's first frame. */
    long stride;      /* From one of this shard's frames to the next. */
    long own_count;   /* The number of this shard's frames, which may be zero. */
    uint64_t hash;    /* of what the frames show; the same for every shard, and never zero */
} film_plan;

/* Follows --frames and --shard, and warns of options that keyframes overrule. */
bool film_plan_make(const render_session *session, film_plan *plan, floret_error *err);

/* Refuses a film if the scene is wrong in any frame, or any frame's file has no folder or would
 * replace an input or another output. */
bool film_plan_check(render_session *session, const film_plan *plan, floret_error *err);

#endif
