#include "recovery.h"

#include "console.h"
#include "file_set.h"
#include "sys_files.h"
#include "sys_folders.h"
#include "sys_locks.h"

#include <stdlib.h>

enum { MAX_SLOTS = 64 };

/* The files of slot 1 start with "view", and those of slot 2 with "view-2". */
static bool slot_path(int slot, const char *ending, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    if (!sys_state_folder(folder, sizeof folder)) return false;
    char number[16] = "";
    if (slot > 1) snprintf(number, sizeof number, "-%d", slot);
    return snprintf(path, PATH_SIZE, "%s/floret/view%s%s", folder, number, ending) < PATH_SIZE;
}

bool recovery_is_users_scene(const recovery *r, const document *d)
{
    if (!d->scene || d->origin.is_trusted) return false;
    return is_same_file(d->origin.name, r->record) || is_same_file(d->origin.name, r->earlier);
}

static bool take_slot(recovery *r, int slot, const document *d)
{
    char path[PATH_SIZE];
    *r = (recovery){0};
    if (!slot_path(slot, ".json", r->record)) return false;
    if (!slot_path(slot, "-before.json", r->earlier)) return false;
    if (!slot_path(slot, ".lock", path)) return false;
    if (recovery_is_users_scene(r, d)) return false;
    sys_folder_create_parents(path);
    /* An export that outlives the viewer must not inherit the lock, and so keep the slot. */
    r->lock = sys_file_open_for_lock(path);
    if (!r->lock) return false;
    if (!sys_try_lock_file(r->lock)) recovery_stop(r);
    return r->lock != NULL;
}

typedef struct slot_age {
    int slot;
    double written_at; /* In seconds since 1970, or zero without a record. */
} slot_age;

static int newest_first(const void *a, const void *b)
{
    const slot_age *first = a, *second = b;
    if (first->written_at == second->written_at) return first->slot - second->slot;
    return first->written_at > second->written_at ? -1 : 1;
}

void recovery_start(recovery *r, const document *d)
{
    slot_age ages[MAX_SLOTS];
    for (int i = 0; i < MAX_SLOTS; i++) {
        char path[PATH_SIZE];
        sys_file_info info;
        ages[i] = (slot_age){.slot = i + 1};
        if (slot_path(i + 1, ".json", path) && sys_file_describe(path, &info))
            ages[i].written_at = info.modified_at;
    }
    qsort(ages, MAX_SLOTS, sizeof *ages, newest_first);
    for (int i = 0; i < MAX_SLOTS; i++)
        if (take_slot(r, ages[i].slot, d)) return;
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
    return r->lock && sys_file_is_readable(path) ? path : NULL;
}
