/* Opens, frames and compiles a scene on another thread, so that the window stays responsive. */
#ifndef FLORET_VIEWER_LOADER_H
#define FLORET_VIEWER_LOADER_H

#include "document.h"
#include "messages.h"
#include "paths.h"
#include "view_options.h"

#include <SDL.h>
#include <floret.h>

typedef struct load_request {
    const char *name;   /* A path, or a built-in scene's name. It is copied. */
    bool is_trusted;    /* The viewer wrote the file itself, so it may read from any folder. */
    bool is_reload;     /* The document's own files have changed. */
    bool takes_options; /* --set and the like apply, which they do only to the first scene. */
    shader_mode mode;
    const view_options *options;
    uint32_t device_index; /* The index of the window's device. */
} load_request;

/* Starts as {0}. */
typedef struct loader {
    SDL_Thread *thread; /* NULL while no load runs. */
    SDL_atomic_t is_done;
    load_request request;

    /* While a load runs, only its thread may touch these. Afterwards they hold the outcome. */
    floret_renderer *renderer; /* The loader's own, since a renderer serves one thread at a time. */
    origin origin;
    floret_scene *scene; /* NULL if the load failed, and then `err` says why. */
    floret_error err;
    char warning[MESSAGE_SIZE]; /* The last one, or empty. */

    /* These belong to the window's thread. */
    bool is_outdated;  /* A reload is under way for a file that the document has left or saved. */
    bool wants_reload; /* A reload is due although no file has changed. */
    /* The next reload's mode, or SHADER_AS_FILE_SAYS to keep the present one. */
    shader_mode wanted_mode;
    char queued[PATH_SIZE]; /* The scene to open next, or empty. */
    bool is_queued_trusted;
} loader;

/* Starts a load. No other load may be running. */
void loader_start(loader *l, const load_request *request);

/* Returns true once for each load, when it has ended. The caller then takes over `scene` and
 * `origin.base` and clears those pointers, or calls loader_discard. */
bool loader_finish(loader *l);
void loader_discard(loader *l);

/* Waits for a load that is running, and frees its outcome and the renderer. */
void loader_destroy(loader *l);

#endif
