/* A lock file would be left behind by a killed run, so the locks are byte ranges of the output's
 * folder instead. A folder can only take shared locks, but a process can ask whether anybody else
 * has one. So each run locks first and then looks for others, and of two rivals at least one sees
 * the other.
 *
 * A hash of the file's name selects two spans of offsets. In the first, a run locks the numbers of
 * its frames. In the second, it locks one offset that stands for its film. */
#define _GNU_SOURCE /* NOLINT: for F_OFD_SETLK */
#include "locks.h"

#include "file_set.h"
#include "hash.h"

#include <assert.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

enum { SPAN_BITS = 27, SPAN = 1 << SPAN_BITS, NAME_BITS = 34, ATTEMPTS = 5 };
_Static_assert((long)MAX_FRAME < SPAN, "every frame has an offset in its span");
_Static_assert(sizeof(off_t) == 8, "the offsets take 62 bits");

typedef struct byte_range {
    off_t start, end; /* the end is not included */
} byte_range;

static struct flock describe_lock(short type, byte_range range)
{
    return (struct flock){.l_type = type,
                          .l_whence = SEEK_SET,
                          .l_start = range.start,
                          .l_len = range.end - range.start};
}

/* On a file system without locks this does nothing, and the run goes on unguarded. */
static void set_lock(int folder, short type, byte_range range)
{
    struct flock lock = describe_lock(type, range);
    fcntl(folder, F_OFD_SETLK, &lock);
}

static bool is_locked_by_another(int folder, byte_range range)
{
    if (range.start == range.end) return false;
    struct flock lock = describe_lock(F_WRLCK, range);
    return fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool try_claim(int folder, off_t base, claim wanted)
{
    byte_range frames = {.start = base + wanted.first_frame, .end = base + wanted.last_frame + 1};
    byte_range films = {.start = base + SPAN, .end = base + 2 * (off_t)SPAN};
    byte_range film = films;
    if (wanted.film) {
        film.start += (off_t)(wanted.film % SPAN);
        film.end = film.start + 1;
    }
    set_lock(folder, F_RDLCK, film);
    set_lock(folder, F_RDLCK, frames);
    if (!is_locked_by_another(folder, frames)) return true;
    bool is_shared =
        wanted.film &&
        !is_locked_by_another(folder, (byte_range){.start = films.start, .end = film.start}) &&
        !is_locked_by_another(folder, (byte_range){.start = film.end, .end = films.end});
    if (!is_shared) set_lock(folder, F_UNLCK, (byte_range){.start = base, .end = films.end});
    return is_shared;
}

/* Two runs that start together may each see the other, so each waits up to 32 ms, for a time of
 * its own, before it tries again. */
static void back_off(int attempt)
{
    uint64_t random = hash_string("", (uint64_t)getpid() * ATTEMPTS + (uint64_t)attempt);
    nanosleep(&(struct timespec){.tv_nsec = (long)(random % 32000000)}, NULL);
}

bool locks_add(locks *held, const char *path, const char *name, claim wanted, floret_error *err)
{
    assert(held->count < COUNT_OF(held->descriptors));
    /* A device such as /dev/null may take the output of any number of runs. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return true;
    file_location location;
    if (!locate_file(path, &location, err)) return false;
    int folder = open(location.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return true; /* it may allow writing and not reading */
    held->descriptors[held->count++] = folder;
    off_t base = (off_t)(hash_string(location.name, 0) >> (64 - NAME_BITS)) << (SPAN_BITS + 1);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (try_claim(folder, base, wanted)) return true;
        back_off(attempt);
    }
    return REFUSE(err, "another run is writing %s; wait for it, or choose another name", name);
}

void locks_release(locks *held)
{
    while (held->count > 0)
        close(held->descriptors[--held->count]);
}
