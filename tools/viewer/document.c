/* The scene that is being edited, its history, and the record of it that outlasts a crash. */
#include "viewer.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void forget_from(document *d, size_t place)
{
    while (d->history_count > place)
        floret_scene_destroy(&d->history[--d->history_count]);
}

void document_commit(document *d)
{
    floret_scene *copy = d->is_edited ? floret_scene_copy(d->scene, NULL) : NULL;
    if (!copy) return;
    forget_from(d, d->history_count ? d->history_place + 1 : 0);
    if (d->history_count == UNDO_LEVELS) {
        floret_scene_destroy(&d->history[0]);
        memmove(d->history, d->history + 1, --d->history_count * sizeof(floret_scene *));
    }
    d->history_place = d->history_count;
    d->history[d->history_count++] = copy;
    d->is_edited = false;
}

void document_travel(document *d, int steps)
{
    document_commit(d);
    size_t place = d->history_place + (size_t)steps;
    floret_scene *copy =
        place < d->history_count ? floret_scene_copy(d->history[place], NULL) : NULL;
    if (!copy) return;
    floret_scene_destroy(&d->scene);
    d->scene = copy;
    d->history_place = place;
    d->needs_recording = true;
}

/* Opening is a step like any other, so a slip of the mouse in the list of scenes loses nothing. */
void document_open(document *d, floret_scene *scene, floret_scene *base)
{
    document_commit(d);
    floret_scene_destroy(&d->scene);
    floret_scene_destroy(&d->base);
    d->scene = scene;
    d->base = base;
    d->is_edited = true;
    d->is_restructured = false;
    document_commit(d);
}

static bool same_value(const floret_scene *a, const floret_scene *b, const char *key)
{
    char first[FLORET_VALUE_TEXT_SIZE], second[FLORET_VALUE_TEXT_SIZE];
    return floret_scene_get(a, key, first, NULL) && floret_scene_get(b, key, second, NULL) &&
           strcmp(first, second) == 0;
}

void document_reload(document *d, floret_scene *base)
{
    floret_scene *scene = floret_scene_copy(base, NULL);
    if (!scene) {
        floret_scene_destroy(&base);
        return;
    }
    const floret_key *key;
    for (size_t i = 0; (key = floret_scene_key(base, i)); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        if (same_value(base, d->base, key->name) && !same_value(d->scene, d->base, key->name) &&
            floret_scene_get(d->scene, key->name, value, NULL))
            floret_scene_set(scene, key->name, value, NULL);
    }
    copy_camera(scene, d->scene);
    document_open(d, scene, base);
}

void document_close(document *d)
{
    forget_from(d, 0);
    floret_scene_destroy(&d->scene);
    floret_scene_destroy(&d->base);
}

bool state_path(const char *name, char path[PATH_SIZE])
{
    const char *chosen = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool is_chosen = chosen && chosen[0] == '/';
    if (!is_chosen && !home) return false;
    if (snprintf(path, PATH_SIZE, "%s%s/floret/%s", is_chosen ? chosen : home,
                 is_chosen ? "" : "/.local/state", name) >= PATH_SIZE)
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return true;
}

bool last_view_path(const document *d, char path[PATH_SIZE])
{
    return state_path(d->has_recorded ? "view-before.json" : "view.json", path) &&
           access(path, R_OK) == 0;
}

void document_record(document *d, bool at_once)
{
    const double seconds_apart = 1;
    char path[PATH_SIZE], before[PATH_SIZE];
    if (!d->needs_recording || (!at_once && now_seconds() - d->recorded_at < seconds_apart) ||
        !state_path("view.json", path) || !state_path("view-before.json", before))
        return;
    if (!d->has_recorded) rename(path, before);
    floret_scene_save(d->scene, NULL, path, true, NULL);
    d->has_recorded = true;
    d->needs_recording = false;
    d->recorded_at = now_seconds();
}

const char *document_save_risk(const document *d, const char *path)
{
    if (access(path, F_OK) != 0) return NULL;
    json_t *strict = json_load_file(path, 0, NULL);
    bool is_plain = strict != NULL;
    json_decref(strict);
    if (!is_plain)
        return "That file was written by hand, and its comments would be lost. Replace it?";
    return strcmp(path, d->name) == 0 ? NULL : "Another file has that name. Replace it?";
}
