/* The state of the viewer, which its parts share. All of it belongs to the window's thread, but for
 * what loader.h and camera_path.h set apart. */
#ifndef FLORET_VIEWER_STATE_H
#define FLORET_VIEWER_STATE_H

#include "atlas.h"
#include "camera_path.h"
#include "disk.h"
#include "document.h"
#include "file_watcher.h"
#include "gui.h"
#include "job.h"
#include "loader.h"
#include "messages.h"
#include "navigate.h"
#include "paths.h"
#include "recovery.h"
#include "selection.h"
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

/* Where the parts of the window lie. One that is hidden has no height. */
typedef struct layout {
    gui_box below_menus; /* all of the rest */
    gui_box panel, timeline;
    gui_box stage;   /* what those two leave */
    gui_box picture; /* within the stage */
} layout;

/* A press of a mouse button on the picture. */
typedef struct pointer_state {
    int button; /* zero once it is let go */
    gui_point pressed_at;
    bool is_dragging;
    key_name held_key; /* of the marker that it holds, or empty */
    bool holds_box;    /* It holds one of the mesh box's handles instead. */
    int box_handle;
    gui_point grip;     /* from the pointer to the middle of what it holds */
    int frames_to_pick; /* until a click is acted on */
} pointer_state;

typedef enum placing_kind {
    PLACING_NOTHING,
    PLACING_OBJECT,
    PLACING_CUT,
    PLACING_LIGHT,
    PLACING_SELECTION,
} placing_kind;

/* What the next click on the picture puts there. */
typedef struct placing {
    placing_kind kind;
    char what[PATH_SIZE]; /* an object's formula, or a light's type */
} placing;

typedef enum browser_purpose {
    BROWSING_NOTHING,
    BROWSING_SCENES,
    BROWSING_TO_SAVE,
    BROWSING_TO_EXPORT,
    BROWSING_IMAGES, /* These four set a key. Without one, the last adds an object. */
    BROWSING_PANORAMAS,
    BROWSING_PALETTES,
    BROWSING_FORMULAS,
} browser_purpose;

typedef enum browser_source {
    SOURCE_GALLERY,
    SOURCE_FORMULAS,
    SOURCE_RECENT,
    SOURCE_FOLDER
} browser_source;

typedef struct browser_entry {
    char *path; /* or a built-in name; owned */
    bool is_folder;
} browser_entry;

enum { MAX_ENTRIES = 4096 };

typedef struct browser {
    browser_purpose purpose;
    browser_source source;
    char folder[PATH_SIZE]; /* It ends in a slash, or is empty for the working one. */
    char name[PATH_SIZE];   /* as it is typed */
    bool focuses_name;      /* That field takes the keyboard in the next frame. */
    key_name key;
    browser_entry entries[MAX_ENTRIES];
    size_t count;
    char problem[200]; /* Why the list is not whole, or empty. */
} browser;

/* The thumbnail that is being rendered. */
typedef struct thumbnails {
    job job;
    char cache_path[PATH_SIZE];
    double started_at; /* in seconds */
} thumbnails;

enum { VARIATIONS = 8 }; /* They surround the picture in a grid of three by three. */

typedef struct mutation {
    bool is_open;
    const char *varied; /* as --vary takes it; static */
    double strength;
    unsigned rounds[UNDO_LEVELS]; /* How often the user asked for others, at each place in the
                                     history. */
    job job;                      /* Its folder holds the variations' scenes. */
    bool is_current; /* The job was started for the present choices, and this revision of the scene.
                      */
    unsigned revision;
    floret_extent cell;
    size_t count; /* of the variations that are ready */
    char problem[MESSAGE_SIZE];
} mutation;

/* They are doubles, because the widgets edit those. */
typedef struct mesh_choices {
    double resolution;
    floret_bounds bounds;
    floret_box box; /* It is all zeros until it is first used. */
    bool is_reduced;
    double triangles;
    bool is_for_printing; /* Only then do the rest count. */
    double size_mm, thickness_mm, dust_percent;
    bool fills_hollows;
} mesh_choices;

typedef struct export_options {
    char path[PATH_SIZE], size[32];
    char samples[16]; /* Empty for the scene's own. */
    bool has_16_bits;
    mesh_choices mesh;
} export_options;

/* A point of the timeline. */
typedef struct chosen_point {
    bool is_set;
    key_name track; /* as floret_track_point takes it, or empty for all keys */
    double time;
} chosen_point;

typedef enum panel_tab { TAB_NONE, TAB_SCENE, TAB_EXPORT, TAB_SPEED } panel_tab;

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
    atlas atlas;

    /* The scene and its files. */
    document document;
    loader loader;
    file_watcher watcher;
    recovery recovery;
    char save_path[PATH_SIZE];
    export_options export;
    job job;                        /* An export or a benchmark. */
    char verdict[4 * MESSAGE_SIZE]; /* Of the last benchmark. */

    /* How the scene is traced. */
    floret_settings settings;      /* The user's, with the window's size in pixels. */
    floret_settings rival;         /* The other side of a comparison. */
    floret_settings file_settings; /* Those that the document's origin was saved with. */
    floret_live_frame frame;       /* What stays the same from one frame to the next. */
    bool compares;

    /* Input. */
    navigator navigator;
    bool has_flown; /* The user has moved the camera, and needs no hint on how. */
    pointer_state pointer;
    placing placing;
    SDL_GameController *gamepad; /* Or NULL. */
    /* The keyboard as of the last event that was handled. After a slow frame, SDL is ahead. */
    Uint16 modifiers;
    bool is_steering[SDL_NUM_SCANCODES]; /* Held, and pressed neither in a shortcut nor as text. */

    /* The timeline. */
    bool is_playing;
    chosen_point keyframe;
    double ruler_end;              /* In seconds. */
    floret_scene *before_keyframe; /* The scene as it was when the time last moved, or NULL. */
    camera_path camera_path;

    /* The panel. */
    layout layout;
    bool hides_panel, shows_help, offers_last_view, asks_to_quit;
    bool shows_timeline, shows_export_frame, shows_thirds, shows_markers, shows_camera_path;
    panel_tab raised_tab; /* It comes to the front in the next frame. */
    selection selected;
    char search[64];
    size_t chosen_stop; /* In the editor of gradients. */
    browser browser;
    thumbnails thumbnails;
    mutation mutation;
    messages messages;
    question question;
    float frame_ms[PLOT_FRAMES]; /* A ring buffer, indexed by `frames`. */
    int frames;                  /* How many have been drawn. */
} viewer;

/* Returns the viewer's own error, or else the live view's, or else "". */
const char *current_error(const viewer *v);

/* Marks the scene as edited if `ok` is true, and otherwise shows the error as a note. */
void after_edit(viewer *v, bool ok, const floret_error *err);

/* The same, for an edit of a hybrid's steps, of a list or of keyframes. */
void after_restructuring(viewer *v, bool ok, const floret_error *err);

/* Marks the scene as edited, by no more than a move of the camera. */
void after_moving(viewer *v);

/* Sets a key, and calls after_edit. */
void set_text(viewer *v, const char *key, const char *value);

/* How many times smaller the view is than it was in the scene's file, or than one unit of length.
 */
double magnification(const viewer *v);

/* The height of the view at the camera's target, in the scene's units. */
double view_height(const floret_scene *scene);

/* Shows a part of the scene in the inspector. */
void select_part(viewer *v, selection s);

#endif
