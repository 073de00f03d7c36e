#include "document.h"

#include "file_set.h"
#include "navigate.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void destroy_entry(history_entry *entry)
{
    floret_scene_destroy(&entry->scene);
    floret_scene_destroy(&entry->origin.base);
}

/* Replaces the entry's two borrowed scenes with copies that it owns. */
static bool copy_scenes(history_entry *entry)
{
    entry->scene = floret_scene_copy(entry->scene, NULL);
    entry->origin.base = floret_scene_copy(entry->origin.base, NULL);
    if (entry->scene && entry->origin.base) return true;
    destroy_entry(entry);
    return false;
}

static void forget_from(document *d, size_t index)
{
    while (d->history_count > index)
        destroy_entry(&d->history[--d->history_count]);
}

void document_mark_edited(document *d, unsaved kind)
{
    d->is_edited = d->needs_recording = true;
    if (kind > d->unsaved) d->unsaved = kind;
    d->revision++;
    if (kind == UNSAVED_WORK) d->work_revision++;
}

void document_commit(document *d)
{
    if (!d->is_edited) return;
    history_entry entry = {.scene = d->scene,
                           .origin = d->origin,
                           .is_restructured = d->is_restructured,
                           .unsaved = d->unsaved};
    if (!copy_scenes(&entry)) return;
    forget_from(d, d->history_count ? d->history_index + 1 : 0);
    if (d->history_count == UNDO_LEVELS) {
        destroy_entry(&d->history[0]);
        d->history_count--;
        memmove(d->history, d->history + 1, d->history_count * sizeof entry);
    }
    d->history_index = d->history_count;
    d->history[d->history_count++] = entry;
    d->is_edited = false;
}

static void replace_scene(document *d, floret_scene *scene, const origin *from)
{
    floret_scene_destroy(&d->scene);
    floret_scene_destroy(&d->origin.base);
    d->scene = scene;
    d->origin = *from;
    d->revision++;
    d->work_revision++;
}

bool document_undo_or_redo(document *d, int steps)
{
    document_commit(d);
    size_t index = d->history_index + (size_t)steps; /* Before the first, it wraps around. */
    if (index >= d->history_count) return false;
    history_entry entry = d->history[index];
    if (!copy_scenes(&entry)) return false;
    replace_scene(d, entry.scene, &entry.origin);
    d->is_restructured = entry.is_restructured;
    d->unsaved = entry.unsaved;
    d->history_index = index;
    d->needs_recording = true;
    return true;
}

bool document_has_edit_to_undo(const document *d)
{
    return d->is_edited || (d->history_index > 0 &&
                            d->history[d->history_index - 1].origin.opening == d->origin.opening);
}

const char *document_left_unsaved(const document *d)
{
    for (size_t i = d->history_index; i > 0; i--) {
        const history_entry *before = &d->history[i - 1];
        if (before->unsaved == UNSAVED_WORK &&
            before->origin.opening != d->history[i].origin.opening)
            return before->origin.name;
    }
    return NULL;
}

/* Replaces the scene as one undo step. So opening another scene by mistake loses nothing. */
static void add_step(document *d, floret_scene *scene, const origin *from, unsaved kind)
{
    document_commit(d);
    replace_scene(d, scene, from);
    d->unsaved = kind;
    d->is_edited = true;
    d->is_restructured = false;
    document_commit(d);
}

void document_open(document *d, floret_scene *scene, const origin *from)
{
    origin opened = *from;
    opened.opening = ++d->openings;
    add_step(d, scene, &opened, from->is_trusted ? UNSAVED_VIEW : UNSAVED_NOTHING);
}

static bool same_stops(const floret_stop *a, const floret_stop *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i].position != b[i].position) return false;
        for (int k = 0; k < 3; k++)
            if (a[i].colour[k] != b[i].colour[k]) return false;
    }
    return true;
}

bool has_same_value(const floret_scene *a, const floret_scene *b, const char *key)
{
    char first[FLORET_VALUE_TEXT_SIZE], second[FLORET_VALUE_TEXT_SIZE];
    if (!floret_scene_get(a, key, first, NULL)) return false;
    if (!floret_scene_get(b, key, second, NULL)) return false;
    /* A long gradient's text is only a resampled copy of it. */
    floret_stops one, other;
    if (floret_scene_get_stops(a, key, &one, NULL) && floret_scene_get_stops(b, key, &other, NULL))
        return one.count == other.count && same_stops(one.stops, other.stops, one.count);
    return strcmp(first, second) == 0;
}

/* Whether a value that the edit from `before` to `after` changed is not the one in `shown`. */
static bool hides_edit(const floret_scene *shown, const floret_scene *before,
                       const floret_scene *after)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(after, i)); i++)
        if (!has_same_value(before, after, key->name) && !has_same_value(shown, after, key->name))
            return true;
    return false;
}

static bool is_same_scene(const floret_scene *a, const floret_scene *b)
{
    char *first = floret_scene_text(a, NULL, NULL), *second = floret_scene_text(b, NULL, NULL);
    bool is_same = first && second && strcmp(first, second) == 0 &&
                   floret_scene_image_hash(a) == floret_scene_image_hash(b);
    free(first);
    free(second);
    return is_same;
}

/* Removes the present undo step, so that the next one replaces it. */
static void drop_present_step(document *d)
{
    document_commit(d);
    forget_from(d, d->history_index);
    if (d->history_index > 0) d->history_index--;
}

void document_reload(document *d, const origin *from)
{
    origin reloaded = *from;
    const floret_scene *before = d->origin.base, *after = from->base;
    floret_scene *scene = floret_scene_copy(after, NULL);
    if (!scene) {
        floret_scene_destroy(&reloaded.base);
        return;
    }
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(after, i)); i++) {
        bool was_edited_in_file = !has_same_value(after, before, key->name);
        bool was_edited_here = !has_same_value(d->scene, before, key->name);
        if (was_edited_here && !was_edited_in_file)
            floret_scene_copy_value(scene, key->name, d->scene, NULL);
    }
    /* A shader that ran as written had no camera to keep. */
    if (!floret_scene_is_as_written(d->scene)) copy_camera(scene, d->scene);
    bool was_file_edited = !is_same_state(from->on_disk, d->origin.on_disk);
    reloaded.has_hidden_edit = d->origin.has_hidden_edit;
    if (was_file_edited && !from->was_framed)
        reloaded.has_hidden_edit |= hides_edit(scene, before, after);
    reloaded.opening = d->origin.opening;
    /* One save in an editor can cause two reloads, and one Undo is to go back past both. */
    if (is_same_scene(scene, d->scene)) drop_present_step(d);
    add_step(d, scene, &reloaded, d->unsaved);
}

/* Gives an undo step the saved file as its origin. A step from before an edit on disk lacks that
 * edit, so it keeps the file state that it knew. Saving it then asks first. */
static void move_to_saved_file(history_entry *entry, const document *d, const origin *saved)
{
    floret_scene *base = floret_scene_copy(saved->base, NULL);
    if (!base) return;
    file_state known = entry->origin.on_disk;
    floret_scene_destroy(&entry->origin.base);
    entry->origin = *saved;
    entry->origin.base = base;
    if (!is_same_state(known, d->origin.on_disk)) entry->origin.on_disk = known;
    entry->is_restructured |= d->is_restructured;
    entry->unsaved = UNSAVED_WORK;
}

/* Saving copies a formula or an image that the new file cannot refer to. After that, the saved
 * scene refers to other files than the one that is being edited. */
static bool refers_to_same_files(const floret_scene *a, const floret_scene *b)
{
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(a, i)); i++)
        if (key->type == FLORET_TYPE_FILE && !has_same_value(a, b, key->name)) return false;
    for (size_t i = 0; floret_object_formula(a, i) && floret_object_formula(b, i); i++)
        if (strcmp(floret_object_formula(a, i), floret_object_formula(b, i)) != 0) return false;
    return strcmp(floret_scene_formula(a), floret_scene_formula(b)) == 0;
}

void document_mark_saved(document *d, const origin *from)
{
    document_commit(d);
    origin saved = *from;
    saved.opening = d->origin.opening;
    for (size_t i = 0; i < d->history_count; i++)
        if (d->history[i].origin.opening == saved.opening)
            move_to_saved_file(&d->history[i], d, &saved);
    d->history[d->history_index].is_restructured = false;
    d->is_restructured = false;
    d->history[d->history_index].unsaved = d->unsaved = UNSAVED_NOTHING;
    floret_scene_destroy(&d->origin.base);
    d->origin = saved;

    if (refers_to_same_files(d->scene, saved.base)) return;
    floret_scene *scene = floret_scene_copy(saved.base, NULL);
    if (!scene) return;
    floret_scene_destroy(&d->scene);
    d->scene = scene;
}

void document_close(document *d)
{
    forget_from(d, 0);
    floret_scene_destroy(&d->scene);
    floret_scene_destroy(&d->origin.base);
}

bool document_check_output(const document *d, const char *path, floret_error *err)
{
    if (!check_not_input(d->scene, path, NULL, err)) return false;
    return check_not_input(d->origin.base, path, NULL, err);
}

/* A scene file that loads but is not strict JSON has comments. */
static bool is_strict_json(const char *path)
{
    json_t *root = json_load_file(path, 0, NULL);
    bool is_strict = root != NULL;
    json_decref(root);
    return is_strict;
}

const char *document_save_risk(const document *d, const char *path, file_state found)
{
    const origin *o = &d->origin;
    if (!found.exists) return NULL;
    if (!o->on_disk.is_read || !is_same_file(path, o->name)) return "is not this scene's file";
    if (!is_same_state(found, o->on_disk) || o->has_hidden_edit)
        return "was changed on disk, and that change would be lost";
    return is_strict_json(path) ? NULL : "was written by hand, and its comments would be lost";
}
