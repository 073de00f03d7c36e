/* A lock file would be left behind by a killed run, so the locks are byte ranges of the output's
 * folder instead. A folder can only take shared locks, but a process can ask whether anybody else
 * has one. So each run locks first and then looks for others, and of two runs at least one sees
 * the other.
 *
 * A hash of the file's name selects two spans of offsets. In the first, a run locks the numbers of
 * its frames. In the second, it locks one offset that stands for its film. */
#include "locks.h"

#include "arrays.h"
#include "errors.h"
#include "file_set.h"
#include "hash.h"
#include "sys_clock.h"
#include "sys_files.h"
#include "sys_process.h"

#include <assert.h>

/* An offset has the name's hash in its top bits, then one bit for the span, and then the place in
 * that span. The 62 bits in all keep it positive. */
enum { SPAN_BITS = 27, SPAN = 1 << SPAN_BITS, NAME_BITS = 34, ATTEMPTS = 5 };
_Static_assert((long)MAX_FRAME < SPAN, "every frame has an offset in its span");

/* Returns false, with nothing locked, if another run's claim conflicts. */
static bool try_claim(sys_range_locks *folder, int64_t base, claim wanted)
{
    sys_range frames = {.start = base + wanted.first_frame, .end = base + wanted.last_frame + 1};
    sys_range all_films = {.start = base + SPAN, .end = base + 2 * (int64_t)SPAN};
    sys_range film = all_films;
    if (wanted.film) {
        film.start += (int64_t)(wanted.film % SPAN);
        film.end = film.start + 1;
    }
    sys_range_lock(folder, film);
    sys_range_lock(folder, frames);
    if (!sys_range_is_locked_by_another(folder, frames)) return true;

    /* The frames may be shared if every other run makes the same film, as shards do. */
    sys_range below = {.start = all_films.start, .end = film.start};
    sys_range above = {.start = film.end, .end = all_films.end};
    bool has_other_film = sys_range_is_locked_by_another(folder, below) ||
                          sys_range_is_locked_by_another(folder, above);
    if (wanted.film && !has_other_film) return true;
    sys_range_unlock(folder, (sys_range){.start = base, .end = all_films.end});
    return false;
}

/* Two runs that start together may each see the other, so each waits for a random time of up to 32
 * ms before it tries again. */
static void back_off(int attempt)
{
    uint64_t random =
        hash_string("", (uint64_t)sys_own_process_id() * ATTEMPTS + (uint64_t)attempt);
    sys_sleep(1e-6 * (double)(random % 32000));
}

bool locks_add(locks *held, const char *path, const char *name, claim wanted, floret_error *err)
{
    assert(held->count < COUNT_OF(held->folders));
    /* A device such as /dev/null may take the output of any number of runs. */
    if (sys_file_is_special(path)) return true;
    file_location location;
    if (!locate_file(path, &location, err)) return false;
    sys_range_locks *folder = &held->folders[held->count];
    /* A folder may allow writing and not reading. The run then goes on unguarded. */
    if (!sys_range_locks_open(folder, location.folder)) return true;
    held->count++;
    int64_t base = (int64_t)(hash_string(location.name, 0) >> (64 - NAME_BITS)) << (SPAN_BITS + 1);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (try_claim(folder, base, wanted)) return true;
        back_off(attempt);
    }
    return REFUSE(err, "another run is writing %s; wait for it, or choose another name", name);
}

void locks_release(locks *held)
{
    while (held->count > 0)
        sys_range_locks_close(&held->folders[--held->count]);
}
