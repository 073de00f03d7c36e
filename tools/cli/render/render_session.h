/* What all the frames of one `floret render` share. */
#ifndef FLORET_CLI_RENDER_SESSION_H
#define FLORET_CLI_RENDER_SESSION_H

#include "dump.h"
#include "file_set.h"
#include "frame_warnings.h"
#include "locks.h"
#include "manifest.h"
#include "progress.h"
#include "render_options.h"
#include "targets.h"
#include "user_shaders.h"

#include <floret.h>

typedef struct render_session {
    const render_options *options; /* Borrowed. */
    floret_scene *scene;           /* With the options applied. Each frame renders a copy. */
    floret_settings settings;      /* As they were asked for, with defaults still unresolved. */
    floret_renderer *renderer;     /* NULL until render_session_prepare. */
    const char *path;              /* What -o names, or the default name. */
    targets targets;
    bool is_numbered; /* The picture's name takes the frame's number. */
    file_set files;
    user_shaders shaders; /* Owns the shaders that `settings` points to. */
    dump_folder dump;
    bool has_rendered; /* A picture of this run has been traced. */
    locks locks;       /* Keep other runs from writing to the same names. */
    manifests manifests;
    frame_warnings warnings;
    progress progress;
    double frame_count, frames_done; /* Of this run, for the progress bar. */
} render_session;

/* Opens the renderer and gives the scene its camera, unless that has been done. This is slow, so
 * it is called only once the first frame's file names have been accepted. */
bool render_session_prepare(render_session *session, floret_error *err);

/* Releases all that the session owns, however far it got. */
void render_session_destroy(render_session *session);

#endif
