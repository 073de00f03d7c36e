#include "still.h"

#include "console.h"
#include "errors.h"
#include "file_set.h"
#include "frame_names.h"
#include "frame_output.h"
#include "frame_render.h"
#include "frame_write.h"
#include "locks.h"
#include "progress.h"
#include "stats.h"
#include "targets.h"

#include <stdlib.h>

/* A still has no number to put in a name. */
static bool check_still_name(const render_session *session, const char *name, floret_error *err)
{
    placeholder_kind kind = placeholder_in(name);
    if (kind == PLACEHOLDER_PLAIN)
        print_warning_line("%s is taken as it is written, because a still has no frame number",
                           name);
    if (kind != PLACEHOLDER_PADDED) return true;
    if (session->options->scene.time || floret_scene_duration(session->scene) > 0)
        return REFUSE(
            err, "%s is a name for frames, but this is a still; a film takes --frames A-B", name);
    return REFUSE(err,
                  "%s is a name for frames, but %s has no keyframes; add --turntable SECONDS or "
                  "--frames A-B",
                  name, floret_scene_name(session->scene));
}

static bool claim_still(render_session *session, floret_error *err)
{
    const targets *all = &session->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        bool is_default_name = t->kind == TARGET_PICTURE && !session->options->output;
        if (!is_default_name && !check_still_name(session, t->name, err)) return false;
        if (!file_set_add_output(&session->files, t->name, err)) return false;
        if (!locks_add(&session->locks, t->name, t->name, EXCLUSIVE_CLAIM, err)) return false;
    }
    return true;
}

bool render_still(render_session *session, floret_error *err)
{
    if (session->options->cameras) return REFUSE(err, "--cameras needs a film; add --frames");
    if (!claim_still(session, err)) return false;
    frame_output *out = malloc(sizeof *out);
    if (!out) return FAIL(err, "out of memory");
    bool ok = frame_render(out, session, STILL, err);
    if (ok) ok = frame_write(out, err);
    progress_end(&session->progress);
    if (ok && !session->progress.quiet) report_frame(out);
    frame_output_destroy(out);
    free(out);
    return ok;
}
