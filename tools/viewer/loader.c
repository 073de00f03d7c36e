/* Opening scenes without holding up the window, and again whenever one of their files changes. */
#include "viewer.h"

#include <sys/stat.h>

static void keep_warning(void *user, const char *message)
{
    loader *l = user;
    snprintf(l->warning, sizeof l->warning, "%s", message);
}

/* Choosing the settings compiles the formula, so a broken one never gets to the window. */
static int load(void *user)
{
    loader *l = user;
    floret_error *err = &l->err;
    floret_renderer_desc desc = describe_renderer(l->args);
    char device[16];
    snprintf(device, sizeof device, "%u", l->device_index);
    desc.device = device;
    desc.on_warning = keep_warning;
    desc.user = l;
    l->warning[0] = '\0';
    l->suited = FLORET_SETTINGS(.width = 0);
    l->base = load_scene(l->name, l->args, l->is_trusted, err);
    if (l->base && !l->renderer) l->renderer = floret_renderer_create(&desc, err);
    if (l->base && l->renderer && frame_if_needed(l->renderer, l->base, err))
        l->scene = floret_scene_copy(l->base, err);
    if (!l->scene || (l->takes_options && !apply_options(l->scene, l->args, err)) ||
        !floret_renderer_choose(l->renderer, l->scene, &l->suited, err)) {
        floret_scene_destroy(&l->scene);
        floret_scene_destroy(&l->base);
    }
    SDL_AtomicSet(&l->is_done, true);
    return 0;
}

static void start(viewer *v, const char *name, bool is_trusted, bool is_reload)
{
    loader *l = &v->loader;
    l->args = v->args;
    l->device_index = floret_renderer_device(v->renderer)->index;
    snprintf(l->name, sizeof l->name, "%s", name);
    l->is_trusted = is_trusted;
    l->is_reload = is_reload;
    l->takes_options = !v->document.scene;
    l->thread = SDL_CreateThread(load, "loader", l);
    if (!l->thread) load(l);
}

void request_scene(viewer *v, const char *name, bool is_trusted)
{
    snprintf(v->loader.queued, sizeof v->loader.queued, "%s", name);
    v->loader.is_queued_trusted = is_trusted;
}

/* Changes with any save, also by rename or twice in one tick of the clock. Zero for no file. */
static uint64_t stamp_of(const char *path)
{
    struct stat s;
    if (stat(path, &s) != 0) return 0;
    uint64_t parts[] = {s.st_ino, (uint64_t)s.st_size, (uint64_t)s.st_ctim.tv_sec,
                        (uint64_t)s.st_ctim.tv_nsec},
             stamp = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stamp = (stamp + parts[i]) * 0x9e3779b97f4a7c15U;
    return stamp | 1;
}

/* A file that is known keeps its stamp, so that a save during the loading is not missed. */
static void watch(loader *l, const char *path)
{
    for (size_t i = 0; i < l->watched_count; i++)
        if (strcmp(l->watched[i].path, path) == 0) return;
    if (l->watched_count == MAX_WATCHED) return;
    watched_file *file = &l->watched[l->watched_count++];
    snprintf(file->path, sizeof file->path, "%s", path);
    file->stamp = stamp_of(path);
}

void watch_files(loader *l, const floret_scene *scene)
{
    l->watched_count = 0;
    for (size_t i = 0; floret_scene_file(scene, i); i++)
        watch(l, floret_scene_file(scene, i));
}

static bool files_have_changed(loader *l)
{
    if (now_seconds() - l->watched_at < 0.1) return false;
    l->watched_at = now_seconds();
    bool has_changed = false;
    for (watched_file *file = l->watched; file < l->watched + l->watched_count; file++) {
        uint64_t stamp = stamp_of(file->path);
        has_changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return has_changed;
}

/* An error starts its lines with the file at fault, which may be one that is new to the scene. */
static void watch_culprits(loader *l)
{
    for (const char *at = l->err.message; *at; at += strspn(at, ": \n")) {
        char path[PATH_SIZE];
        size_t length = strcspn(at, ":\n");
        snprintf(path, sizeof path, "%.*s", (int)length, at);
        if (stamp_of(path)) watch(l, path);
        at += length;
    }
}

static void take_scene(viewer *v)
{
    loader *l = &v->loader;
    document *d = &v->document;
    if (l->is_reload) {
        floret_scene_destroy(&l->scene);
        for (size_t i = 0; floret_scene_file(l->base, i); i++)
            watch(l, floret_scene_file(l->base, i));
        document_reload(d, l->base);
    } else {
        watch_files(l, l->base);
        if (l->is_trusted) l->watched[0].path[0] = '\0'; /* the viewer itself writes that file */
        document_open(d, l->scene, l->base);
        memcpy(d->name, l->name, sizeof d->name);
        d->is_trusted = l->is_trusted;
        const floret_settings *saved = floret_scene_settings(d->scene);
        if ((saved->path || saved->shortcuts) && !argument(v->args, "--path") &&
            !argument(v->args, "--shortcuts")) {
            v->settings.path = saved->path;
            v->settings.shortcuts = saved->shortcuts;
        }
        v->pilot = (pilot){0};
        v->is_playing = false;
        suggest_names(v);
    }
    l->scene = l->base = NULL;
    floret_scene_destroy(&v->before_key);
    v->suited = l->suited;
    v->error[0] = '\0';
    if (l->warning[0])
        show_note(v, "Warning: %s", l->warning);
    else if (floret_scene_left_out(d->scene) && !l->is_reload)
        show_note(v, "Left out: %s", floret_scene_left_out(d->scene));
}

bool poll_loader(viewer *v)
{
    loader *l = &v->loader;
    if (SDL_AtomicSet(&l->is_done, false)) {
        SDL_WaitThread(l->thread, NULL);
        l->thread = NULL;
        if (l->scene) {
            take_scene(v);
            return true;
        }
        snprintf(v->error, sizeof v->error, "%s", l->err.message);
        if (v->document.scene) print_warning(NULL, l->err.message);
        if (l->is_reload) watch_culprits(l);
        return true;
    }
    if (l->thread) return false;
    if (l->queued[0])
        start(v, l->queued, l->is_queued_trusted, false);
    else if (files_have_changed(l))
        start(v, v->document.name, v->document.is_trusted, true);
    l->queued[0] = '\0';
    return false;
}

void loader_destroy(loader *l)
{
    SDL_WaitThread(l->thread, NULL);
    floret_scene_destroy(&l->scene);
    floret_scene_destroy(&l->base);
    floret_renderer_destroy(&l->renderer);
}
