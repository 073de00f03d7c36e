/* The state of the viewer, which its parts share. All of it belongs to the window's thread, but for
 * what loader.h sets apart. */
#ifndef FLORET_VIEWER_STATE_H
#define FLORET_VIEWER_STATE_H

#include "disk.h"
#include "document.h"
#include "file_watcher.h"
#include "job.h"
#include "loader.h"
#include "messages.h"
#include "navigate.h"
#include "paths.h"
#include "recovery.h"
#include "view_options.h"

#include <SDL.h>
#include <floret.h>

/* How many frames the plot of frame times shows. */
enum { PLOT_FRAMES = 120 };

struct viewer;

/* Asks the user whether a file may be replaced. */
typedef struct question {
    char text[MESSAGE_SIZE]; /* Empty while there is no question. */
    char path[PATH_SIZE];
    file_state found; /* What was at that path when the question was asked. */
    void (*on_yes)(struct viewer *v, const char *path);
} question;

typedef struct viewer {
    const view_options *options; /* Borrowed. */
    bool is_quitting;

    /* The window, and what draws to it. */
    SDL_Window *window;
    double scale; /* Of the panel. One suits a display of 96 pixels per inch. */
    bool has_gui;
    floret_renderer *renderer;
    floret_live *live;
    const floret_live_status *status; /* Belongs to `live`. */

    /* The scene and its files. */
    document document;
    loader loader;
    file_watcher watcher;
    recovery recovery;
    job job;

    /* How the scene is traced. */
    floret_settings settings;      /* The user's, with the window's size in pixels. */
    floret_settings rival;         /* The other side of a comparison. */
    floret_settings file_settings; /* Those that the document's origin was saved with. */
    floret_live_frame frame;       /* What stays the same from one frame to the next. */
    bool compares;

    /* Input. */
    navigator navigator;
    bool has_flown; /* The user has moved the camera, and needs no hint on how. */
    int dragging;   /* The mouse button that steers, or zero. */
    /* The keyboard as of the last event that was handled. After a slow frame, SDL is ahead. */
    Uint16 modifiers;
    bool is_steering[SDL_NUM_SCANCODES]; /* Held, and pressed neither in a shortcut nor as text. */

    /* The timeline. */
    bool is_playing;
    int held_keyframe;             /* The index of the selected keyframe, or -1. */
    double ruler_end;              /* In seconds. */
    floret_scene *before_keyframe; /* The scene as it was when the time last moved, or NULL. */

    /* The panel. */
    bool hides_panel, shows_help, offers_last_view;
    size_t stops_after_chosen; /* In the editor of gradients. Zero chooses the last stop. */
    messages messages;
    question question;
    char save_path[PATH_SIZE], export_path[PATH_SIZE], export_size[32];
    float frame_ms[PLOT_FRAMES]; /* A ring buffer, indexed by `frames`. */
    int frames;                  /* How many have been drawn. */
} viewer;

/* Returns the viewer's own error, or else the live view's, or else "". */
const char *current_error(const viewer *v);

/* Marks the scene as edited if `ok` is true, and otherwise shows the error as a note. */
void after_edit(viewer *v, bool ok, const floret_error *err);

/* The same, for an edit of a hybrid's steps, of a list or of keyframes. */
void after_restructuring(viewer *v, bool ok, const floret_error *err);

#endif
