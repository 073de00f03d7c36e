/* The scene that is being edited, the file that it belongs to, and the history of both. */
#ifndef FLORET_VIEWER_DOCUMENT_H
#define FLORET_VIEWER_DOCUMENT_H

#include "disk.h"
#include "paths.h"

#include <floret.h>

enum { UNDO_LEVELS = 128 };

/* How the user has asked for a Shadertoy shader to be shown. */
typedef enum shader_mode { SHADER_AS_FILE_SAYS, SHADER_AS_WRITTEN, SHADER_AS_FIELD } shader_mode;

/* The file or built-in scene that the document was opened from, or was last saved to. */
typedef struct origin {
    char name[PATH_SIZE]; /* A path, or a built-in scene's name. */
    floret_scene *base;   /* The scene as it is stored there. The origin owns it. */
    file_state on_disk;   /* For a .json file, its contents when `base` was read or saved. */
    bool is_trusted;      /* It is the viewer's own recovery file, which may refer to any folder. */
    bool was_framed;      /* The camera of `base` was found by the viewer, and is not the file's. */
    bool has_hidden_edit; /* An edit on disk set a value that the viewer did not take over. */
    shader_mode mode;     /* A reload keeps it. */
    /* A serial number, which is new each time a scene is opened. A reload or a save keeps it. */
    unsigned opening;
} origin;

/* How much of a scene is not saved. UNSAVED_VIEW is only a move of the camera. Quitting does not
 * ask about that, since the next start offers to restore it. */
typedef enum unsaved { UNSAVED_NOTHING, UNSAVED_VIEW, UNSAVED_WORK } unsaved;

typedef struct history_entry {
    floret_scene *scene;
    origin origin;
    bool is_restructured;
    unsaved unsaved;
} history_entry;

typedef struct document {
    floret_scene *scene;
    origin origin;
    history_entry history[UNDO_LEVELS];
    size_t history_count;
    size_t history_index; /* The present entry. Those after it can be redone. */
    unsigned openings;    /* How many scenes have been opened. */
    unsaved unsaved;
    unsigned revision;      /* Counts every change of the scene. */
    unsigned work_revision; /* Counts those that are more than a move of the camera. */
    bool is_edited;         /* The scene has changed since the history's last entry. */
    /* Its steps, lists or keyframes were edited, which no --set on a command line can express. */
    bool is_restructured;
    bool needs_recording; /* It has changed since it was last recorded for recovery. */
} document;

/* The next three functions take ownership of `from->base`, and the first of `scene` too. */

/* Replaces the scene, as a step that can be undone. */
void document_open(document *d, floret_scene *scene, const origin *from);
/* Takes over a new version of the scene's file. The camera stays, and so does each value that the
 * user changed in the viewer, unless the file changed it too. */
void document_reload(document *d, const origin *from);
/* Makes the saved file the origin of the scene, and of each undo step since the scene was
 * opened. */
void document_mark_saved(document *d, const origin *from);

void document_close(document *d);

/* Call this after each change of `scene`. */
void document_mark_edited(document *d, unsaved kind);

/* Makes the edits so far one step of the history. */
void document_commit(document *d);
/* Undoes with -1, or redoes with 1. The origin comes back with the scene. Returns false at an end
 * of the history. */
bool document_undo_or_redo(document *d, int steps);

/* Whether there is a step to undo that does not go back to a scene that was open earlier. */
bool document_has_edit_to_undo(const document *d);

/* Returns the name of the latest scene that had unsaved work when another was opened, or NULL. Undo
 * leads back to it. */
const char *document_left_unsaved(const document *d);

/* Refuses a path that leads to the scene's file, its formula, an include or its image. */
bool document_check_output(const document *d, const char *path, floret_error *err);

/* Returns why saving over `path`, whose contents are `found`, needs the user's consent, or NULL if
 * it needs none. The reason is the end of a sentence that starts with the file's name. */
const char *document_save_risk(const document *d, const char *path, file_state found);

/* Whether the key has the same value in both scenes. It is false if either lacks the key. */
bool has_same_value(const floret_scene *a, const floret_scene *b, const char *key);

#endif
