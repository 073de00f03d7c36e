/* Telling the caller how far a mesh has come, through stages that each know only their own
 * share. */
#ifndef FLORET_MESH_PROGRESS_H
#define FLORET_MESH_PROGRESS_H

#include "base/error.h"

/* The caller sets `call` and `user`, and zeroes the rest. Those are fractions of the whole job. */
typedef struct mesh_progress {
    bool (*call)(void *user, double done); /* floret_mesh_desc.on_progress, or NULL */
    void *user;
    double stage_start, stage_end, done;
} mesh_progress;

/* Begins a stage that takes this share of what is left. */
static inline void mesh_progress_stage(mesh_progress *p, double share)
{
    p->done = p->stage_start = p->stage_end;
    p->stage_end += share * (1 - p->stage_end);
}

/* Reports the progress so far. Fails with FLORET_CANCELLED if the caller wants to stop. */
static inline bool mesh_progress_poll(mesh_progress *p, floret_error *err)
{
    if (p->call && !p->call(p->user, p->done)) return INTERRUPTED(err);
    return true;
}

/* Does the same, after noting that this share of the stage is done. The fraction never falls. */
static inline bool mesh_progress_show(mesh_progress *p, double share, floret_error *err)
{
    p->done = MAX(p->done, p->stage_start + share * (p->stage_end - p->stage_start));
    return mesh_progress_poll(p, err);
}

#endif
