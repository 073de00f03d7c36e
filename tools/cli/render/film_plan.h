/* Which frames a run renders, and what is checked before the first of them. */
#ifndef FLORET_CLI_FILM_PLAN_H
#define FLORET_CLI_FILM_PLAN_H

#include "shot.h"

typedef struct film_plan {
    long first, last; /* of all shards together; both are included */
    long own_first;   /* this shard's frames start here, */
    long stride;      /* are this far apart, */
    long own_count;   /* and may be none */
    uint64_t hash;    /* of what the frames show; the same for every shard, and never zero */
} film_plan;

/* Reads --frames and --shard, and warns of options that keyframes overrule. */
bool film_plan_make(const shoot *common, film_plan *plan, floret_error *err);

/* Refuses a film if the scene is wrong in any frame, or any frame's file has no folder or would
 * replace an input or another output. */
bool film_plan_check(shoot *common, const film_plan *plan, floret_error *err);

#endif
