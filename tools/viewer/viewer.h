/* floret view. It reaches the renderer through floret.h alone. */
#ifndef FLORET_VIEWER_H
#define FLORET_VIEWER_H

#include "cli.h"
#include "document.h"
#include "gui.h"
#include "recovery.h"

#include <math.h>

#define FIRST_SCENE "mandelbulb"

enum { PLOT_FRAMES = 120, MAX_WATCHED = 256, NOTE_SIZE = 2100 };

/* ---- navigate.c: the camera, moved in proportion to the room around it ---- */

typedef struct pilot {
    floret_scene *home;  /* borrowed: where reset goes */
    double last_room;    /* the latest clearance that was above zero */
    double backing_time; /* seconds for which backing off has found no more room */
    double backing_room; /* and the room at its start */
    double approach;     /* clicks of the wheel that are still to be flown */
    double approached[3];
} pilot;

/* Rates from -1 to 1: right, up, forward. */
typedef struct controls {
    double move[3];
    double roll;
    double boost;
} controls;

/* Each returns whether the camera moved. Angles are in radians. */
bool fly(pilot *p, floret_scene *scene, const floret_live_status *status, controls c,
         double seconds);
bool turn_camera(floret_scene *scene, double yaw, double pitch, bool about_target);
bool pan_camera(floret_scene *scene, const floret_live_status *status, double right, double up);
bool centre_on(floret_scene *scene, const double point[3]);
bool focus_on(floret_scene *scene, const double point[3]);
void start_approach(pilot *p, const floret_scene *scene, const double point[3], double clicks);
void copy_camera(floret_scene *to, const floret_scene *from);

/* ---- loader.c: scenes are opened, framed and tried out on a thread, with a renderer of its own
 * ---- */

typedef struct watched_file {
    char path[PATH_SIZE];
    uint64_t stamp;
} watched_file;

typedef struct loader {
    const arguments *args;
    uint32_t device_index; /* of the window's renderer */
    SDL_Thread *thread;
    SDL_atomic_t is_done;
    /* The thread's, until it is done. */
    floret_renderer *renderer;
    origin origin;
    floret_scene *scene;
    bool is_reload, takes_options;
    floret_error err;
    char warning[NOTE_SIZE];

    bool is_outdated;  /* A reload is under way for a file that the document has left or saved. */
    bool wants_reload; /* although no file has changed */
    char queued[PATH_SIZE];
    bool is_queued_trusted;
    watched_file watched[MAX_WATCHED];
    size_t watched_count;
    double watched_at;
} loader;

/* ---- jobs.c: exports and benchmarks, run by `floret` beside the window ---- */

typedef struct job {
    int process, output;        /* the first is zero while none runs */
    char folder[PATH_SIZE / 2]; /* a temporary one, for the scene's copy and a benchmark's report */
    char scene_path[PATH_SIZE], result_path[PATH_SIZE];
    bool found_checkpoint; /* There was one of that name before the export began. */
    char log[1 << 15];
    double done;
    bool is_bench, is_cancelled, shows_log;
} job;

/* ---- The whole viewer ---- */

struct viewer;

/* Asks whether a file may be replaced. */
typedef struct question {
    char text[NOTE_SIZE]; /* empty while there is none */
    char path[PATH_SIZE];
    file_state found; /* at that path, when the question was asked */
    void (*on_yes)(struct viewer *v, const char *path);
} question;

typedef struct viewer {
    const arguments *args;
    SDL_Window *window;
    double scale; /* of the panel; one suits a display of 96 pixels per inch */
    floret_renderer *renderer;
    floret_live *live;
    const floret_live_status *status;
    document document;
    recovery recovery;
    loader loader;
    pilot pilot;
    job job;

    floret_settings settings, rival;
    floret_settings file_settings; /* of the document's origin */
    floret_live_frame frame;
    bool compares;

    bool has_gui, is_quitting, hides_panel, shows_help, offers_last_view, has_flown;
    bool is_playing;
    int held_keyframe; /* or -1 */
    double ruler_end;
    floret_scene *before_key; /* as the timeline last left it */
    int dragging;             /* the mouse button that steers, or zero */
    /* The keyboard as of the last event that was handled. After a slow frame, SDL is ahead. */
    Uint16 modifiers;
    bool is_steering[SDL_NUM_SCANCODES]; /* held, and pressed neither in a shortcut nor as text */

    char error[NOTE_SIZE], note[NOTE_SIZE];
    double noted_at;
    char save_path[PATH_SIZE], export_path[PATH_SIZE], export_size[32];
    question question;
    float frame_ms[PLOT_FRAMES];
    int frames;
} viewer;

/* A line that shows for a few seconds. */
void show_note(viewer *v, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool note_has_expired(const viewer *v);
/* Empty if there is none. */
const char *current_error(const viewer *v);
/* Shows the error if `ok` is false, and otherwise marks the scene as edited. */
void after_edit(viewer *v, bool ok, const floret_error *err);
/* The same, for an edit of steps or keyframes. */
void after_restructuring(viewer *v, bool ok, const floret_error *err);

/* loader.c */
void request_scene(viewer *v, const char *name, bool is_trusted);
/* Takes what the thread has finished, and looks for edited files. True if anything happened. */
bool poll_loader(viewer *v);
/* Watches the files of the document's origin, as they are now, in place of any others. */
void watch_document(viewer *v);
void loader_destroy(loader *l);

/* files.c */
/* Brings the title, the file names and the settings in line with another scene. */
void after_opening(viewer *v);
/* Undoes, with -1, or redoes. */
void travel(viewer *v, int steps);
void answer_yes(viewer *v);
void ask_to_save(viewer *v);
void ask_to_export(viewer *v);
void copy_command(viewer *v);
void restore_last_view(viewer *v);

/* jobs.c */
void start_export(viewer *v, const char *path);
/* Whether a render to that name has left a checkpoint. */
bool has_checkpoint(const char *path);
void start_bench(viewer *v);
void cancel_job(viewer *v);
/* True while one runs. */
bool poll_job(viewer *v);

/* input.c */
void handle_event(viewer *v, const SDL_Event *event);
controls held_controls(const viewer *v);
void show_bindings(void);
/* Such as "W A S D", by what the keys are called on this keyboard. */
const char *movement_keys(void);

/* The panel's files. */
void show_panel(viewer *v);
void show_parameters(viewer *v);
void show_look(viewer *v);
void show_speed(viewer *v);
void show_timeline(viewer *v);
void play(viewer *v, double seconds);
void toggle_play(viewer *v);
void add_keyframe(viewer *v);
void go_to_time(viewer *v, double time);

/* status.c */
/* Refuses a path that leads to one of the scene's files. */
bool write_status(const viewer *v, const char *path, floret_error *err);

/* flythrough.c */
bool run_flythrough(const arguments *args, floret_error *err);

#endif
