/* A list of passes, cut into stages. The passes of a stage run one after another on a tile. A stage
 * covers all the tiles of a band before the next begins, so that the next may read neighbours. */
#ifndef FLORET_PASSES_STAGES_H
#define FLORET_PASSES_STAGES_H

#include "passes/pass.h"

typedef struct stage {
    uint32_t first_pass, end_pass;     /* in the list; the end is not included */
    uint32_t first_sample, end_sample; /* equal in a stage that runs once per pixel */
    /* The pixels that it covers beyond the band on each side: the sum of the later passes'
     * aprons. */
    uint32_t apron;
    /* Its area and its tiles start and end on multiples of this, which is at least one. */
    uint32_t alignment;
} stage;

typedef struct stage_list {
    stage stages[MAX_PASSES];
    uint32_t count;
} stage_list;

/* Returns the list's stages. A new one starts at a pass that has an apron, or that takes other
 * samples than the pass before it. */
stage_list stages_of(const pass_list *list);

static inline bool stage_takes_samples(const stage *s)
{
    return s->end_sample > s->first_sample;
}

/* Returns the rectangle with `apron` more pixels on each side, clipped to the image. */
floret_rect grow_rect(floret_rect rect, uint32_t apron, floret_extent image);

/* Returns the part of the image that a stage covers for a band. */
floret_rect stage_area(const stage *s, floret_rect band, floret_extent image);

#endif
