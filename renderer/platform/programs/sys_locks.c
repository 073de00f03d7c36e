#define _GNU_SOURCE /* NOLINT: for flock and F_OFD_SETLK */
#include "sys_locks.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

_Static_assert(sizeof(off_t) == sizeof(int64_t), "every sys_range fits in a struct flock");

bool sys_lock_file(FILE *stream)
{
    return flock(fileno(stream), LOCK_EX) == 0;
}

bool sys_try_lock_file(FILE *stream)
{
    return flock(fileno(stream), LOCK_EX | LOCK_NB) == 0;
}

bool sys_range_locks_open(sys_range_locks *holder, const char *folder)
{
    holder->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return holder->descriptor >= 0;
}

void sys_range_locks_close(sys_range_locks *holder)
{
    close(holder->descriptor);
    holder->descriptor = -1;
}

static struct flock describe_lock(short type, sys_range range)
{
    return (struct flock){.l_type = type,
                          .l_whence = SEEK_SET,
                          .l_start = range.start,
                          .l_len = range.end - range.start};
}

/* To fcntl, a length of zero means all that follows the start. */
static bool is_empty(sys_range range)
{
    return range.start == range.end;
}

static void set_lock(sys_range_locks *holder, short type, sys_range range)
{
    if (is_empty(range)) return;
    struct flock lock = describe_lock(type, range);
    fcntl(holder->descriptor, F_OFD_SETLK, &lock);
}

void sys_range_lock(sys_range_locks *holder, sys_range range)
{
    set_lock(holder, F_RDLCK, range);
}

void sys_range_unlock(sys_range_locks *holder, sys_range range)
{
    set_lock(holder, F_UNLCK, range);
}

bool sys_range_is_locked_by_another(const sys_range_locks *holder, sys_range range)
{
    if (is_empty(range)) return false;
    /* This asks which lock would stand in the way of an exclusive one. */
    struct flock lock = describe_lock(F_WRLCK, range);
    return fcntl(holder->descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
