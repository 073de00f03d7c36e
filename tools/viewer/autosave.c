#include "autosave.h"

#include "console.h"
#include "errors.h"
#include "file_settings.h"
#include "recovery.h"
#include "sys_clock.h"

#include <errno.h>
#include <floret.h>
#include <stdio.h>
#include <string.h>

/* The first write moves the last run's record aside, so that the user can still go back to it. */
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
    if (!at_once && sys_now_seconds() - r->recorded_at < seconds_apart) return;
    /* If the user has opened this slot's own file, it must not be overwritten, so take another. */
    if (r->lock && recovery_is_users_scene(r, &v->document)) {
        recovery_stop(r);
        recovery_start(r, &v->document);
    }
    floret_error err;
    if (r->lock && !write_record(v, &err)) {
        char message[sizeof err.message + 40];
        snprintf(message, sizeof message, "the view is not recorded: %s", err.message);
        print_warning(NULL, message);
    }
    v->document.needs_recording = false;
    r->recorded_at = sys_now_seconds();
}
