#include "loader.h"

#include "device_options.h"
#include "disk.h"
#include "scene_input.h"
#include "scene_options.h"

#include <stdio.h>

static void keep_warning(void *user, const char *message)
{
    loader *l = user;
    snprintf(l->warning, sizeof l->warning, "%s", message);
}

void loader_discard(loader *l)
{
    floret_scene_destroy(&l->scene);
    floret_scene_destroy(&l->origin.base);
}

/* The renderer is made for the first load, and kept for the later ones. */
static bool open_own_renderer(loader *l)
{
    if (l->renderer) return true;
    char device[16];
    snprintf(device, sizeof device, "%u", l->request.device_index);
    floret_renderer_desc desc = describe_renderer(&l->request.options->device);
    desc.device = device;
    desc.on_warning = keep_warning;
    desc.user = l;
    l->renderer = floret_renderer_create(&desc, &l->err);
    return l->renderer != NULL;
}

static bool load(loader *l)
{
    const scene_options *options = &l->request.options->scene;
    floret_error *err = &l->err;
    origin *o = &l->origin;
    /* The file is hashed before it is loaded. If it is edited in between, the hash is the older
     * one, so saving asks first. */
    if (has_ending(o->name, ".json")) o->on_disk = read_file_state(o->name);
    o->base = load_scene(o->name, options, o->is_trusted, err);
    if (!o->base) return false;
    /* The mode is set before framing, which would otherwise search a shader that is to run as
     * written for its distance function. */
    if (o->mode != SHADER_AS_FILE_SAYS &&
        !floret_scene_set_as_written(o->base, o->mode == SHADER_AS_WRITTEN, err))
        return false;
    o->was_framed = floret_scene_needs_framing(o->base);
    if (!open_own_renderer(l)) return false;
    if (!frame_if_needed(l->renderer, o->base, err)) return false;
    l->scene = floret_scene_copy(o->base, err);
    if (!l->scene) return false;
    if (l->request.takes_options && !scene_options_apply(options, l->scene, err)) return false;

    /* Choosing compiles and probes the formula, so a broken one never reaches the window. Only the
     * errors and warnings matter here, because the live view chooses its own settings. */
    floret_settings unused = FLORET_SETTINGS(.width = 0);
    return floret_renderer_choose(l->renderer, l->scene, &unused, err);
}

static int run_load(void *user)
{
    loader *l = user;
    if (!load(l)) loader_discard(l);
    SDL_AtomicSet(&l->is_done, true);
    return 0;
}

void loader_start(loader *l, const load_request *request)
{
    l->origin = (origin){.is_trusted = request->is_trusted, .mode = request->mode};
    snprintf(l->origin.name, sizeof l->origin.name, "%s", request->name);
    l->request = *request;
    l->request.name = l->origin.name;
    l->warning[0] = '\0';
    l->is_outdated = false;
    l->wants_reload = false;
    l->wanted_mode = SHADER_AS_FILE_SAYS;
    l->thread = SDL_CreateThread(run_load, "loader", l);
    if (!l->thread) run_load(l);
}

bool loader_finish(loader *l)
{
    bool was_done = SDL_AtomicSet(&l->is_done, false);
    if (!was_done) return false;
    SDL_WaitThread(l->thread, NULL);
    l->thread = NULL;
    return true;
}

void loader_destroy(loader *l)
{
    SDL_WaitThread(l->thread, NULL);
    loader_discard(l);
    floret_renderer_destroy(&l->renderer);
}
