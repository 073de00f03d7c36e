/* The scene that is being edited, the file that it belongs to, and the history of both. */
#ifndef FLORET_VIEWER_DOCUMENT_H
#define FLORET_VIEWER_DOCUMENT_H

#include "disk.h"
#include "paths.h"

#include <floret.h>

enum { UNDO_LEVELS = 128 };

/* How the user has asked for a Shadertoy shader to be shown. */
typedef enum shader_mode { SHADER_AS_FILE_SAYS, SHADER_AS_WRITTEN, SHADER_AS_FIELD } shader_mode;

/* Where a scene came from, or where it was last saved. */
typedef struct origin {
    char name[PATH_SIZE]; /* of a file or a built-in scene */
    floret_scene *base;   /* the scene as that has it; owned */
    file_state on_disk;   /* of a .json file, as `base` was read from it or saved to it */
    bool is_trusted;      /* It is the viewer's own record of a view. */
    bool was_framed;      /* The camera of `base` was found by the viewer, and is not the file's. */
    bool has_hidden_edit; /* An edit on disk set a value that the viewer did not take over. */
    shader_mode mode;     /* A reload keeps it. */
    unsigned opening;     /* Counts the times that a scene was opened; a reload or save keeps it. */
} origin;

/* How far a scene is from its file. A view is not worth a question, since the next start offers it.
 */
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
    size_t history_count, history_place;
    unsigned openings;
    unsaved unsaved;
    unsigned revision;      /* Counts every change of the scene. */
    unsigned work_revision; /* Counts those that are more than a move of the camera. */
    bool is_edited;         /* The scene has changed since the history's last entry. */
    bool is_restructured; /* Its steps, lists or keyframes were edited, which --set cannot express.
                           */
    bool needs_recording; /* It has changed since it was last recorded for recovery. */
} document;

/* These three take over the scenes that they are given, also the base of `from`. */
void document_open(document *d, floret_scene *scene, const origin *from);
/* Keeps the camera, and the values that were changed here and not in the file. */
void document_reload(document *d, const origin *from);
/* The scene, and the steps of its history since it was opened, belong to the saved file. */
void document_mark_saved(document *d, const origin *from);

void document_close(document *d);

/* Call this after each change of `scene`. */
void document_note_edit(document *d, unsaved kind);

/* Makes the edits so far one step of the history. */
void document_commit(document *d);
/* Undoes with -1, or redoes with 1. The origin comes back with the scene. Returns false at an end
 * of the history. */
bool document_undo_or_redo(document *d, int steps);

/* Whether a step back would stay in the scene that was opened last. */
bool document_has_edit_to_undo(const document *d);

/* Returns the name of the latest scene that had unsaved work when another was opened, or NULL. Undo
 * leads back to it. */
const char *document_left_unsaved(const document *d);

/* Refuses a path that leads to the scene's file, its formula, an include or its image. */
bool document_check_output(const document *d, const char *path, floret_error *err);

/* Why saving over `path`, whose contents are `found`, needs the user's consent, as the end of a
 * sentence about that file; or NULL if it needs none. */
const char *document_save_risk(const document *d, const char *path, file_state found);

/* False also if either scene lacks the key. */
bool has_same_value(const floret_scene *a, const floret_scene *b, const char *key);

#endif
