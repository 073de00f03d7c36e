#include "recovery.h"

#include "file_settings.h"
#include "viewer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SLOTS = 64 };

/* The files of slot 1 start with "view", and those of slot 2 with "view-2". */
static bool slot_path(int slot, const char *ending, char path[PATH_SIZE])
{
    const char *chosen = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool is_chosen = chosen && chosen[0] == '/';
    if (!is_chosen && !home) return false;
    char number[16] = "";
    if (slot > 1) snprintf(number, sizeof number, "-%d", slot);
    return snprintf(path, PATH_SIZE, "%s%s/floret/view%s%s", is_chosen ? chosen : home,
                    is_chosen ? "" : "/.local/state", number, ending) < PATH_SIZE;
}

static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* A record that the user opened or saved by its name is an input like any other. */
static bool is_users_scene(const document *d, const recovery *r)
{
    if (!d->scene || d->origin.is_trusted) return false;
    return is_same_file(d->origin.name, r->record) || is_same_file(d->origin.name, r->earlier);
}

static bool take_slot(recovery *r, int slot, const document *d)
{
    char path[PATH_SIZE];
    *r = (recovery){0};
    if (!slot_path(slot, ".json", r->record) || !slot_path(slot, "-before.json", r->earlier) ||
        !slot_path(slot, ".lock", path) || is_users_scene(d, r))
        return false;
    make_parents(path);
    r->lock = fopen(path, "a");
    if (!r->lock) return false;
    /* An export that outlives the viewer must not keep the slot. */
    fcntl(fileno(r->lock), F_SETFD, FD_CLOEXEC);
    if (flock(fileno(r->lock), LOCK_EX | LOCK_NB) != 0) recovery_stop(r);
    return r->lock != NULL;
}

typedef struct slot_age {
    int slot;
    double written_at; /* seconds since 1970, or zero without a record */
} slot_age;

static int newest_first(const void *a, const void *b)
{
    const slot_age *first = a, *second = b;
    if (first->written_at == second->written_at) return first->slot - second->slot;
    return first->written_at > second->written_at ? -1 : 1;
}

void recovery_start(viewer *v)
{
    slot_age ages[MAX_SLOTS];
    for (int i = 0; i < MAX_SLOTS; i++) {
        char path[PATH_SIZE];
        struct stat status;
        ages[i] = (slot_age){.slot = i + 1};
        if (slot_path(i + 1, ".json", path) && stat(path, &status) == 0)
            ages[i].written_at =
                (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
    }
    qsort(ages, MAX_SLOTS, sizeof *ages, newest_first);
    for (int i = 0; i < MAX_SLOTS; i++)
        if (take_slot(&v->recovery, ages[i].slot, &v->document)) return;
    print_warning(NULL, "the view is not recorded: there is no room for it in "
                        "$XDG_STATE_HOME/floret or ~/.local/state/floret");
}

void recovery_stop(recovery *r)
{
    if (r->lock) fclose(r->lock);
    r->lock = NULL;
}

const char *last_view_path(const recovery *r)
{
    const char *path = r->has_moved_earlier ? r->earlier : r->record;
    return r->lock && access(path, R_OK) == 0 ? path : NULL;
}

static bool write_record(viewer *v, floret_error *err)
{
    recovery *r = &v->recovery;
    if (!r->has_moved_earlier && rename(r->record, r->earlier) != 0 && errno != ENOENT)
        return FAIL(err, "cannot move %.1000s aside: %s", r->record, strerror(errno));
    r->has_moved_earlier = true;
    return save_with_settings(v, r->record, true, err);
}

void record_view(viewer *v, bool at_once)
{
    const double seconds_apart = 1;
    recovery *r = &v->recovery;
    if (!v->document.needs_recording) return;
    if (!at_once && now_seconds() - r->recorded_at < seconds_apart) return;
    if (r->lock && is_users_scene(&v->document, r)) {
        recovery_stop(r);
        recovery_start(v);
    }
    floret_error err;
    if (r->lock && !write_record(v, &err)) {
        char message[sizeof err.message + 40];
        snprintf(message, sizeof message, "the view is not recorded: %s", err.message);
        print_warning(NULL, message);
    }
    v->document.needs_recording = false;
    r->recorded_at = now_seconds();
}
