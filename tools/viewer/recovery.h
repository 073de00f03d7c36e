/* Crash recovery. The viewer keeps a copy of its scene, called the record, in the user's state
 * folder. Viewers that run at the same time each lock a numbered slot there, and write only its
 * files. */
#ifndef FLORET_VIEWER_RECOVERY_H
#define FLORET_VIEWER_RECOVERY_H

#include "document.h"
#include "paths.h"

#include <stdbool.h>
#include <stdio.h>

/* Starts as {0}. */
typedef struct recovery {
    FILE *lock;              /* NULL without a slot. Closing it frees the slot. */
    char record[PATH_SIZE];  /* The path of this run's record. */
    char earlier[PATH_SIZE]; /* The path that the last run's record is moved to. */
    bool has_moved_earlier;
    double recorded_at; /* As sys_now_seconds gave it. */
} recovery;

/* Takes the free slot with the newest record, other than one that holds the document's file. */
void recovery_start(recovery *r, const document *d);
void recovery_stop(recovery *r);

/* Whether the user has opened or saved one of the slot's records by its name. It is then an input
 * like any other, and must not be replaced. */
bool recovery_is_users_scene(const recovery *r, const document *d);

/* Returns the path of the record that an earlier run left, or NULL if there is none. */
const char *last_view_path(const recovery *r);

#endif
