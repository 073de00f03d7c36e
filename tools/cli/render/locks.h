/* Keeps two runs on one machine from writing to the same names at once. The locks are the kernel's:
 * they make no file, and they end with the process however that ends. */
#ifndef FLORET_CLI_LOCKS_H
#define FLORET_CLI_LOCKS_H

#include "frame_time.h"
#include "outputs.h"
#include "sys_locks.h"

#include <floret.h>

/* What a run is going to write under a name. Two claims conflict if their frames overlap, unless
 * both are for the same film. */
typedef struct claim {
    long first_frame, last_frame;
    uint64_t film; /* a hash of what the frames show, or zero to share them with no other run */
} claim;

#define EXCLUSIVE_CLAIM ((claim){.last_frame = MAX_FRAME})

/* Starts as {0}. */
typedef struct locks {
    sys_range_locks folders[MAX_OUTPUTS + 2]; /* for a frame's files, the video and the cameras */
    size_t count;
} locks;

/* Claims `path` until locks_release. Fails if another run has a conflicting claim on it. `name` is
 * what the message calls it. */
bool locks_add(locks *held, const char *path, const char *name, claim wanted, floret_error *err);
void locks_release(locks *held);

#endif
