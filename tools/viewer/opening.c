#include "opening.h"

#include "console.h"
#include "document.h"
#include "file_settings.h"
#include "file_watcher.h"
#include "loader.h"
#include "messages.h"
#include "navigate.h"
#include "paths.h"
#include "recent.h"
#include "recovery.h"
#include "sys_files.h"

#include <SDL.h>
#include <floret.h>
#include <stdio.h>
#include <string.h>

void request_scene(viewer *v, const char *name, bool is_trusted)
{
    snprintf(v->loader.queued, sizeof v->loader.queued, "%s", name);
    v->loader.is_queued_trusted = is_trusted;
}

static void watch_origin(file_watcher *watcher, const origin *o)
{
    /* File 0 is the scene's own. A recovery file is not watched, since the viewer itself writes
     * it. */
    for (size_t i = o->is_trusted ? 1 : 0; floret_scene_file(o->base, i); i++)
        file_watcher_add(watcher, floret_scene_file(o->base, i));
}

void watch_document(viewer *v)
{
    loader *l = &v->loader;
    l->is_outdated = l->thread && l->request.is_reload;
    file_watcher_clear(&v->watcher);
    watch_origin(&v->watcher, &v->document.origin);
}

/* Watches the files that an error names, so that mending one reloads the scene. The file at fault
 * may be a new include, which is not watched yet. */
static void watch_files_in_error(file_watcher *watcher, const char *message)
{
    for (const char *at = message; *at; at += strspn(at, ": \n")) {
        char path[PATH_SIZE];
        size_t length = strcspn(at, ":\n");
        snprintf(path, sizeof path, "%.*s", (int)length, at);
        if (sys_file_exists(path)) file_watcher_add(watcher, path);
        at += length;
    }
}

void show_title(viewer *v)
{
    char title[300];
    snprintf(title, sizeof title, "Floret - %s%s", floret_scene_name(v->document.origin.base),
             v->document.unsaved == UNSAVED_NOTHING ? "" : " *");
    if (strcmp(title, SDL_GetWindowTitle(v->window)) != 0) SDL_SetWindowTitle(v->window, title);
}

/* Sets the default names for saving and exporting, and resets the mesh box. */
static void suggest_names(viewer *v)
{
    const origin *o = &v->document.origin;
    const char *name = base_name(floret_scene_name(o->base));
    /* The scene is saved in the folder of the file that was opened, so that it can refer to a
     * formula there. */
    bool is_users_file = floret_scene_file(o->base, 0) && !o->is_trusted;
    const char *folder_end = is_users_file ? strrchr(o->name, '/') : NULL;
    int folder = folder_end ? (int)(folder_end - o->name) + 1 : 0;
    if (is_users_file && has_ending(o->name, ".json"))
        memcpy(v->save_path, o->name, sizeof v->save_path);
    else
        snprintf(v->save_path, sizeof v->save_path, "%.*s%s.json", folder, o->name, name);
    v->export.mesh.bounds = FLORET_BOUNDS_AUTO;
    v->export.mesh.box = (floret_box){0};
    snprintf(v->export.path, sizeof v->export.path, "%s.png", name);
    floret_error err;
    if (!document_check_output(&v->document, v->export.path, &err))
        snprintf(v->export.path, sizeof v->export.path, "%s-export.png", name);
}

/* Brings the panel, the file names and the settings in line with another scene. */
static void after_opening(viewer *v)
{
    v->question.text[0] = v->messages.error[0] = '\0';
    v->navigator = (navigator){0};
    v->is_playing = false;
    floret_scene_destroy(&v->before_keyframe);
    watch_document(v);
    follow_file_settings(v);
    suggest_names(v);
    v->selected = (selection){.part = PART_SHAPE};
    v->keyframe.is_set = v->camera_path.is_known = false;
    v->placing.kind = PLACING_NOTHING;
    v->browser.purpose = BROWSING_NOTHING;
}

void undo_or_redo(viewer *v, int steps)
{
    const origin *o = &v->document.origin;
    unsigned opening = o->opening;
    if (!document_undo_or_redo(&v->document, steps)) return;
    if (o->opening == opening)
        follow_file_settings(v);
    else
        after_opening(v);
    v->selected = valid_selection(v->document.scene, v->selected);
}

void new_hybrid(viewer *v)
{
    request_scene(v, "hybrid", false);
}

void toggle_as_written(viewer *v)
{
    bool is_as_written = floret_scene_is_as_written(v->document.scene);
    v->loader.wanted_mode = is_as_written ? SHADER_AS_FIELD : SHADER_AS_WRITTEN;
    v->loader.wants_reload = true;
}

void restore_last_view(viewer *v)
{
    const char *path = last_view_path(&v->recovery);
    if (path) request_scene(v, path, true);
    v->offers_last_view = false;
}

static void take_scene(viewer *v)
{
    loader *l = &v->loader;
    document *d = &v->document;
    if (l->request.is_reload) {
        floret_scene_destroy(&l->scene);
        watch_origin(&v->watcher, &l->origin);
        if (d->is_restructured)
            show_note(&v->messages, "The reload left out your unsaved steps, objects, materials, "
                                    "lights or keyframes. Undo brings them back.");
        document_reload(d, &l->origin);
        follow_file_settings(v);
        floret_scene_destroy(&v->before_keyframe);
        v->messages.error[0] = '\0';
    } else {
        document_open(d, l->scene, &l->origin);
        after_opening(v);
        if (!d->origin.is_trusted && (v->options->has_scene || d->openings > 1))
            add_to_recent(d->origin.name, !floret_scene_file(d->origin.base, 0));
    }
    v->selected = valid_selection(d->scene, v->selected);
    l->scene = l->origin.base = NULL;
    if (l->warning[0])
        show_note(&v->messages, "Warning: %s", l->warning);
    else if (floret_scene_left_out(d->scene) && !l->request.is_reload)
        show_note(&v->messages, "Left out: %s", floret_scene_left_out(d->scene));
}

static void report_failed_load(viewer *v)
{
    const loader *l = &v->loader;
    show_error(&v->messages, "%s", l->err.message);
    /* Without a first scene the program ends, and prints the error then. */
    if (v->document.scene) print_warning(NULL, l->err.message);
    if (l->request.is_reload) watch_files_in_error(&v->watcher, l->err.message);
}

static void start_next_load(viewer *v)
{
    loader *l = &v->loader;
    load_request request = {.takes_options = !v->document.scene,
                            .options = v->options,
                            .device_index = floret_renderer_device(v->renderer)->index};
    if (l->queued[0]) {
        request.name = l->queued;
        request.is_trusted = l->is_queued_trusted;
        if (request.takes_options && v->options->scene.as_written) request.mode = SHADER_AS_WRITTEN;
    } else if (file_watcher_poll(&v->watcher) || l->wants_reload) {
        request.name = v->document.origin.name;
        request.is_trusted = v->document.origin.is_trusted;
        request.is_reload = true;
        request.mode = l->wanted_mode ? l->wanted_mode : v->document.origin.mode;
    } else {
        return;
    }
    loader_start(l, &request);
    l->queued[0] = '\0';
}

bool poll_loader(viewer *v)
{
    loader *l = &v->loader;
    if (!loader_finish(l)) {
        if (!l->thread) start_next_load(v);
        return false;
    }
    if (l->is_outdated)
        loader_discard(l);
    else if (l->scene)
        take_scene(v);
    else
        report_failed_load(v);
    return true;
}
