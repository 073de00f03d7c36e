/* The record of the view that outlasts a crash. Viewers that run at the same time each lock a slot
 * of their own in the user's state folder, and write only there. */
#ifndef FLORET_VIEWER_RECOVERY_H
#define FLORET_VIEWER_RECOVERY_H

#include "cli.h"

/* Starts as {0}. */
typedef struct recovery {
    FILE *lock;              /* NULL without a slot; closing it frees the slot */
    char record[PATH_SIZE];  /* where this run's view goes */
    char earlier[PATH_SIZE]; /* where the record that was there moves first */
    bool has_moved_earlier;
    double recorded_at; /* seconds */
} recovery;

struct viewer;

/* Takes the free slot with the newest record. */
void recovery_start(struct viewer *v);
void recovery_stop(recovery *r);

/* Records the view if it has changed: `at_once`, or else at most once a second. */
void record_view(struct viewer *v, bool at_once);

/* The file with the view that an earlier run left, or NULL if there is none. */
const char *last_view_path(const recovery *r);

#endif
