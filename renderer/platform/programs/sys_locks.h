/* Advisory locks between processes. The kernel holds them, so they leave no file behind and end
 * with the process, however that ends. */
#ifndef FLORET_PLATFORM_SYS_LOCKS_H
#define FLORET_PLATFORM_SYS_LOCKS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Waits for an exclusive lock on a whole file, which lasts until the stream is closed. Returns
 * false with errno set if the file system has no locks. */
bool sys_lock_file(FILE *stream);

/* Does the same without waiting. errno is EWOULDBLOCK if another stream holds the lock. */
bool sys_try_lock_file(FILE *stream);

/* The offsets from `start` up to but not including `end`. They need not lie within any file. */
typedef struct sys_range {
    int64_t start, end;
} sys_range;

/* A holder of shared locks on ranges of a folder. A folder cannot take exclusive locks, but a
 * holder can ask whether any other, in this process or another, has locked a range. */
typedef struct sys_range_locks {
    int descriptor;
} sys_range_locks;

/* Returns false with errno set if the folder cannot be read. */
bool sys_range_locks_open(sys_range_locks *holder, const char *folder);

/* Releases all of the holder's locks. */
void sys_range_locks_close(sys_range_locks *holder);

/* These two never wait. On a file system without locks they do nothing. */
void sys_range_lock(sys_range_locks *holder, sys_range range);
void sys_range_unlock(sys_range_locks *holder, sys_range range);

bool sys_range_is_locked_by_another(const sys_range_locks *holder, sys_range range);

#endif
