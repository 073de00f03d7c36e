/* The record of the view that outlasts a crash. Viewers that run at the same time each lock a slot
 * of their own in the user's state folder, and write only there. */
#ifndef FLORET_VIEWER_RECOVERY_H
#define FLORET_VIEWER_RECOVERY_H

#include "document.h"
#include "paths.h"

#include <stdbool.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct recovery {
    FILE *lock;              /* NULL without a slot; closing it frees the slot */
    char record[PATH_SIZE];  /* where this run's view goes */
    char earlier[PATH_SIZE]; /* where the record that was there moves first */
    bool has_moved_earlier;
    double recorded_at; /* seconds */
} recovery;

/* Takes the free slot with the newest record, other than one that holds the document's file. */
void recovery_start(recovery *r, const document *d);
void recovery_stop(recovery *r);

/* Whether the user has opened or saved one of the slot's records by its name. It is then an input
 * like any other, and must not be replaced. */
bool recovery_is_users_scene(const recovery *r, const document *d);

/* The file with the view that an earlier run left, or NULL if there is none. */
const char *last_view_path(const recovery *r);

#endif
