/* The state of the viewer, which its parts share. Only the window's thread may use it, except for
 * the members that loader.h and camera_path.h give to their own threads. */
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

/* Where the parts of the window lie, in pixels. A hidden part has a height of zero. */
typedef struct layout {
    gui_box below_menus; /* The whole window except the menu bar. */
    gui_box panel, timeline;
    gui_box picture_area; /* What the panel and the timeline leave free. */
    gui_box picture;      /* The part of `picture_area` that is traced. */
} layout;

/* A press of a mouse button on the picture. */
typedef struct pointer_state {
    int button; /* SDL's number for it, or zero once it is released. */
    gui_point pressed_at;
    bool is_dragging;
    key_name held_key;     /* The key of the marker that is being dragged, or empty. */
    bool holds_box;        /* A handle of the mesh box is being dragged instead. */
    int box_handle;        /* As mesh_box.c numbers them. */
    gui_point grab_offset; /* From the pointer to the middle of the marker or handle. */
    int frames_to_pick;    /* How many more frames a click waits for the GPU to say what it hit. */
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
    char what[PATH_SIZE]; /* An object's formula, or a light's type. */
} placing;

typedef enum browser_purpose {
    BROWSING_NOTHING,
    BROWSING_SCENES,
    BROWSING_TO_SAVE,
    BROWSING_TO_EXPORT,
    /* The last four purposes set browser.key to the chosen file. If that key is empty, choosing a
     * formula adds an object. */
    BROWSING_IMAGES,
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
    char *path; /* A path or a built-in scene's name. The entry owns it. */
    bool is_folder;
} browser_entry;

enum { MAX_ENTRIES = 4096 };

typedef struct browser {
    browser_purpose purpose;
    browser_source source;
    char folder[PATH_SIZE]; /* It ends in a slash, or is empty for the working folder. */
    char name[PATH_SIZE];   /* The text of the name field. */
    bool is_start_screen;   /* It was opened because the command line named no scene. */
    bool focuses_name;      /* That field takes the keyboard in the next frame. */
    key_name key;           /* The scene key that the chosen file is for, or empty. */
    browser_entry entries[MAX_ENTRIES];
    size_t count;
    char problem[200]; /* Why the list is incomplete, or empty. */
} browser;

/* The thumbnail that is being rendered. */
typedef struct thumbnails {
    job job;
    char cache_path[PATH_SIZE];
    double started_at; /* As sys_now_seconds gave it. */
} thumbnails;

enum { VARIATIONS = 8 }; /* They surround the picture in a grid of three by three. */

typedef struct mutation {
    bool is_open;
    const char *varied; /* The value for --vary, as a string literal. */
    double strength;
    /* For each index in the undo history, how often the user clicked "Show others" there. */
    unsigned rounds[UNDO_LEVELS];
    job job; /* Its folder holds the variations' scenes. */
    /* The job was started with the present controls, and for `revision` of the document. */
    bool is_current;
    unsigned revision;
    floret_extent cell; /* The size of one variation's picture, in pixels. */
    size_t count;       /* How many variations are ready. */
    char problem[MESSAGE_SIZE];
} mutation;

/* The Export tab's settings for a mesh. Whole numbers are doubles here, since gui_drag edits
 * those. */
typedef struct mesh_choices {
    double resolution;
    floret_bounds bounds;
    floret_box box; /* In world space. It is all zeros until it is first used. */
    bool is_reduced;
    double triangles;
    bool is_for_printing; /* The members below apply only if this is set. */
    double size_mm, thickness_mm, dust_percent;
    bool fills_hollows;
} mesh_choices;

typedef struct export_options {
    char path[PATH_SIZE], size[32];
    char samples[16]; /* Empty for the scene's own. */
    bool has_16_bits;
    mesh_choices mesh;
} export_options;

/* The keyframe that is selected in the timeline. */
typedef struct keyframe_selection {
    bool is_set;
    key_name track; /* As floret_track_point takes it, or empty for the row of all values. */
    double time;    /* In seconds. */
} keyframe_selection;

typedef enum panel_tab { TAB_NONE, TAB_SCENE, TAB_EXPORT, TAB_SPEED } panel_tab;

typedef struct viewer {
    const view_options *options; /* Borrowed. */
    bool is_quitting;

    /* The window, and what draws to it. */
    SDL_Window *window;
    double scale; /* The GUI's scale, which is 1 on a display of 96 pixels per inch. */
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
    char verdict[4 * MESSAGE_SIZE]; /* The last benchmark's verdict, or empty. */

    /* How the scene is traced. */
    floret_settings settings;      /* The user's settings, with the window's size in pixels. */
    floret_settings rival;         /* The B side of an A/B comparison. */
    floret_settings file_settings; /* The settings in the scene's file. */
    floret_live_frame frame;       /* The frame's options that persist, such as the layer. */
    bool compares;

    /* Input. */
    navigator navigator;
    bool has_flown; /* The user has moved the camera, and needs no hint on how. */
    pointer_state pointer;
    placing placing;
    SDL_GameController *gamepad; /* NULL if none is plugged in. */
    /* The keyboard's state as of the last event that was handled. SDL's own state may be newer,
     * because events queue up during a slow frame. */
    Uint16 modifiers;
    /* The key is held, and was not pressed as part of a shortcut or in a text field. */
    bool is_steering[SDL_NUM_SCANCODES];

    /* The timeline. */
    bool is_playing;
    keyframe_selection keyframe;
    double ruler_end;              /* The time at the ruler's right end, in seconds. */
    floret_scene *before_keyframe; /* The scene as it was when the time last moved, or NULL. */
    camera_path camera_path;

    /* The panel. */
    layout layout;
    bool hides_panel, shows_help, offers_last_view, asks_to_quit;
    bool shows_timeline, shows_export_frame, shows_thirds, shows_markers, shows_camera_path;
    panel_tab raised_tab; /* The tab to bring to the front in the next frame. */
    selection selected;
    char search[64];
    size_t selected_stop; /* The index of the gradient editor's selected stop. */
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

/* Does the same for an edit of a hybrid's steps, of a list or of keyframes. */
void after_restructuring(viewer *v, bool ok, const floret_error *err);

/* Marks the scene as edited by a move of the camera, which quitting does not ask about. */
void after_moving(viewer *v);

/* Sets a key, and calls after_edit. */
void set_text(viewer *v, const char *key, const char *value);

/* Returns how many times smaller the view's height is than in the scene's file. A height below one
 * unit in the file counts as one unit. */
double magnification(const viewer *v);

/* Returns the height of the view at the camera's target, in the scene's units. */
double view_height(const floret_scene *scene);

/* Shows a part of the scene in the inspector. */
void select_part(viewer *v, selection s);

#endif
