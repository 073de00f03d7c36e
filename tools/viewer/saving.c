#include "saving.h"

#include "disk.h"
#include "document.h"
#include "exports.h"
#include "file_set.h"
#include "file_settings.h"
#include "frame_names.h"
#include "messages.h"
#include "opening.h"
#include "paths.h"
#include "queries.h"
#include "recent.h"
#include "scene_input.h"

#include <floret.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Calls on_yes at once if `risk` is NULL, and otherwise asks first. The question stores the path
 * and the file's state, because either may change while it shows. */
static void ask(viewer *v, const char *path, file_state found, const char *risk,
                void (*on_yes)(viewer *v, const char *path))
{
    question *q = &v->question;
    q->text[0] = '\0';
    if (!risk) {
        on_yes(v, path);
        return;
    }
    snprintf(q->text, sizeof q->text, "%.1000s %s. Replace it?", path, risk);
    snprintf(q->path, sizeof q->path, "%s", path);
    q->found = found;
    q->on_yes = on_yes;
}

void answer_yes(viewer *v)
{
    question asked = v->question;
    file_state found = read_file_state(asked.path);
    bool has_changed = found.exists && !is_same_state(found, asked.found);
    ask(v, asked.path, found, has_changed ? "has changed since you were asked" : NULL,
        asked.on_yes);
}

/* Refuses the file of --status, because the next status would replace what was saved there. */
static bool refuses_status_file(viewer *v, const char *path)
{
    const char *status_path = v->options->status_path;
    if (!status_path || !is_same_file(path, status_path)) return false;
    show_note(&v->messages, "%s is the file of --status; choose another name", path);
    return true;
}

/* An export that still bears the scene's old name takes the new one, with its own ending. */
static void rename_export(viewer *v, const floret_scene *old, const floret_scene *renamed)
{
    const char *old_name = base_name(floret_scene_name(old));
    size_t length = strlen(old_name);
    if (strncmp(v->export.path, old_name, length) != 0 || v->export.path[length] != '.') return;
    char path[sizeof v->export.path];
    snprintf(path, sizeof path, "%s%s", base_name(floret_scene_name(renamed)),
             v->export.path + length);
    memcpy(v->export.path, path, sizeof path);
}

static void save(viewer *v, const char *path)
{
    floret_error err;
    if (!save_with_settings(v, path, false, &err)) {
        show_error(&v->messages, "Not saved: %s", err.message);
        return;
    }
    origin saved = {.on_disk = read_file_state(path)};
    snprintf(saved.name, sizeof saved.name, "%s", path);
    saved.base = load_scene(path, &v->options->scene, false, &err);
    if (!saved.base) {
        show_error(&v->messages, "Saved, but it does not open: %s", err.message);
        return;
    }
    snprintf(v->save_path, sizeof v->save_path, "%s", saved.name);
    rename_export(v, v->document.origin.base, saved.base);
    document_mark_saved(&v->document, &saved);
    watch_document(v);
    /* An error that is showing may be about the file that was just replaced, or about a formula. A
     * reload finds out whether it still holds. */
    v->loader.wants_reload = v->messages.error[0] != '\0';
    follow_file_settings(v);
    add_to_recent(path, false);
    show_note(&v->messages, "Saved %s", path);
}

static void ask_before_saving(viewer *v, const char *name,
                              void (*on_yes)(viewer *v, const char *path))
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.4090s%s", name, has_ending(name, ".json") ? "" : ".json");
    if (refuses_status_file(v, path)) return;
    const origin *o = &v->document.origin;
    floret_error err;
    if (!check_not_input(o->base, path, o->name, &err)) {
        show_note(&v->messages, "%s", err.message);
        return;
    }
    file_state found = read_file_state(path);
    ask(v, path, found, document_save_risk(&v->document, path, found), on_yes);
}

void ask_to_save_as(viewer *v, const char *name)
{
    ask_before_saving(v, name, save);
}

void ask_to_save(viewer *v)
{
    ask_to_save_as(v, v->save_path);
}

/* Refuses a file that the export must not write. Otherwise sets *risk if one needs a question. */
static bool check_export_file(viewer *v, const char *path, const char **risk)
{
    if (refuses_status_file(v, path)) return false;
    floret_error err;
    if (!document_check_output(&v->document, path, &err)) {
        show_note(&v->messages, "%s", err.message);
        return false;
    }
    if (name_exists(path))
        *risk = "exists already";
    else if (floret_checkpoint_exists(checkpoint_path_of(path).text))
        *risk = "has the checkpoint of an unfinished render";
    return true;
}

void ask_to_export(viewer *v)
{
    const char *path = v->export.path, *risk = NULL, *frame_risk = NULL;
    if (!check_export_file(v, path, &risk)) return;
    /* A name with a placeholder stands for one file per frame. */
    char frame_path[PATH_SIZE];
    const double max_checked = 1e6;
    long last = (long)fmin(fmax(last_frame_of(v->document.scene), 0), max_checked);
    for (long frame = 0; frame <= last && number_name(path, frame, frame_path); frame++)
        if (!check_export_file(v, frame_path, &frame_risk)) return;
    if (frame_risk) risk = "names frames that exist already";
    ask(v, path, read_file_state(path), risk, start_export);
}

static bool quitting_loses_work(const viewer *v)
{
    bool is_exporting = v->job.process && !v->job.is_bench && !v->job.is_cancelled;
    return v->document.unsaved == UNSAVED_WORK || document_left_unsaved(&v->document) ||
           is_exporting;
}

void ask_to_quit(viewer *v)
{
    v->is_quitting = v->asks_to_quit || !quitting_loses_work(v);
    v->asks_to_quit = true;
}

static void save_then_quit(viewer *v, const char *path)
{
    save(v, path);
    if (v->document.unsaved == UNSAVED_NOTHING) ask_to_quit(v);
}

void save_and_quit(viewer *v)
{
    v->asks_to_quit = false;
    ask_before_saving(v, v->save_path, save_then_quit);
}
