/* Opening scenes without holding up the window, and again whenever one of their files changes. */
#include "file_settings.h"
#include "viewer.h"

#include <sys/stat.h>

static void keep_warning(void *user, const char *message)
{
    loader *l = user;
    snprintf(l->warning, sizeof l->warning, "%s", message);
}

static void discard_scenes(loader *l)
{
    floret_scene_destroy(&l->scene);
    floret_scene_destroy(&l->origin.base);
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
    origin *o = &l->origin;
    o->suited = FLORET_SETTINGS(.width = 0);
    /* The contents are noted first. If an edit comes in between, saving then asks, as it should. */
    if (has_ending(o->name, ".json")) o->on_disk = read_file_state(o->name);
    o->base = load_scene(o->name, l->args, o->is_trusted, err);
    o->was_framed = o->base && floret_scene_needs_framing(o->base);
    if (o->base && !l->renderer) l->renderer = floret_renderer_create(&desc, err);
    if (o->base && l->renderer && frame_if_needed(l->renderer, o->base, err))
        l->scene = floret_scene_copy(o->base, err);
    if (!l->scene || (l->takes_options && !apply_options(l->scene, l->args, err)) ||
        !floret_renderer_choose(l->renderer, l->scene, &o->suited, err))
        discard_scenes(l);
    SDL_AtomicSet(&l->is_done, true);
    return 0;
}

static void start(viewer *v, const char *name, bool is_trusted, bool is_reload)
{
    loader *l = &v->loader;
    l->args = v->args;
    l->device_index = floret_renderer_device(v->renderer)->index;
    l->origin = (origin){.is_trusted = is_trusted};
    snprintf(l->origin.name, sizeof l->origin.name, "%s", name);
    l->is_outdated = l->wants_reload = false;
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

static void watch_origin(loader *l, const origin *o)
{
    /* The first file is the scene's own. The viewer itself writes the record of a view. */
    for (size_t i = o->is_trusted ? 1 : 0; floret_scene_file(o->base, i); i++)
        watch(l, floret_scene_file(o->base, i));
}

void watch_document(viewer *v)
{
    loader *l = &v->loader;
    l->is_outdated = l->thread && l->is_reload;
    l->watched_count = 0;
    watch_origin(l, &v->document.origin);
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
        watch_origin(l, &l->origin);
        document_reload(d, &l->origin);
        follow_file_settings(v);
        floret_scene_destroy(&v->before_key);
        v->error[0] = '\0';
    } else {
        document_open(d, l->scene, &l->origin);
        after_opening(v);
    }
    l->scene = l->origin.base = NULL;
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
        if (l->is_outdated) {
            discard_scenes(l);
            return true;
        }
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
    else if (files_have_changed(l) || l->wants_reload)
        start(v, v->document.origin.name, v->document.origin.is_trusted, true);
    l->queued[0] = '\0';
    return false;
}

void loader_destroy(loader *l)
{
    SDL_WaitThread(l->thread, NULL);
    discard_scenes(l);
    floret_renderer_destroy(&l->renderer);
}
