#include "film_plan.h"

#include "arguments.h"
#include "console.h"
#include "errors.h"
#include "file_set.h"
#include "frame_names.h"
#include "frame_time.h"
#include "hash.h"
#include "paths.h"
#include "queries.h"
#include "render_options.h"
#include "scene_options.h"
#include "sys_signals.h"
#include "targets.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Only this many frames, over an hour at 60 per second, are checked before the first is rendered,
 * so that a huge range starts without a long wait. Every frame is checked again when its turn
 * comes. */
enum { MAX_CHECKED_FRAMES = 250000 };

static bool choose_range(const render_session *session, film_plan *plan, floret_error *err)
{
    if (session->options->has_frames) {
        plan->first = session->options->first_frame;
        plan->last = session->options->last_frame;
        return true;
    }
    const floret_scene *scene = session->scene;
    plan->last = (long)fmin(last_frame_of(scene), MAX_FRAME);
    if (plan->last >= 0) return true;
    return REFUSE(err, "%s has no keyframes; add --turntable SECONDS or --frames A-B",
                  floret_scene_name(scene));
}

/* A shard takes the frames whose number modulo the count of shards is its index. */
static void choose_shard(const render_options *options, film_plan *plan)
{
    plan->stride = options->shard_count;
    long skipped = (options->shard_index - plan->first) % plan->stride;
    if (skipped < 0) skipped += plan->stride;
    plan->own_first = plan->first + skipped;
    if (plan->own_first <= plan->last)
        plan->own_count = (plan->last - plan->own_first) / plan->stride + 1;
}

static void warn_if_overruled(const render_session *session, const char *key,
                              const char *option_name, const char *preset)
{
    if (floret_scene_is_keyed(session->scene, key))
        print_warning_line("%s has keyframes, and in a film they overrule %s%s%s", key, option_name,
                           preset ? " " : "", preset ? preset : "");
    else if (strcmp(key, "time") == 0)
        print_warning_line("each frame of a film has its own time, which overrules %s%s%s",
                           option_name, preset ? " " : "", preset ? preset : "");
}

/* A scene's text lists the keys of each preset by their full names. */
static void warn_of_overruled_presets(const render_session *session, const char *scene_text)
{
    const word_list *presets = &session->options->scene.presets;
    if (presets->count == 0) return;
    json_t *root = json_loads(scene_text, JSON_DECODE_INT_AS_REAL, NULL);
    for (size_t i = 0; i < presets->count; i++) {
        const char *name = presets->words[i];
        json_t *preset = json_object_get(json_object_get(root, "presets"), name);
        for (void *at = json_object_iter(preset); at; at = json_object_iter_next(preset, at))
            warn_if_overruled(session, json_object_iter_key(at), "--preset", name);
    }
    json_decref(root);
}

static void warn_of_overruled_options(const render_session *session)
{
    const scene_options *options = &session->options->scene;
    for (size_t i = 0; i < options->assignments.count; i++)
        warn_if_overruled(session, scene_options_assignment(options, i).name, "--set", NULL);
    for (const shorthand *s = options->shorthands; s < options->shorthands + SHORTHAND_COUNT; s++)
        if (s->value) warn_if_overruled(session, s->key, s->option, NULL);
}

static uint64_t hash_film(const render_session *session, const char *scene_text)
{
    const targets *all = &session->targets;
    char options[128];
    snprintf(options, sizeof options, "%d %d %s %.17g", all->sixteen_bits, all->embeds_scene,
             all->counts_name, all->heatmap_max);
    uint64_t hash = hash_string(scene_text, floret_scene_image_hash(session->scene));
    hash = hash_string(options, hash);
    return hash ? hash : 1;
}

bool film_plan_make(const render_session *session, film_plan *plan, floret_error *err)
{
    *plan = (film_plan){0};
    if (session->options->scene.time)
        return REFUSE(err, "--time is for a still; a film takes --frames");
    if (!choose_range(session, plan, err)) return false;
    choose_shard(session->options, plan);
    char *scene_text = floret_scene_text(session->scene, &session->settings, err);
    if (!scene_text) return false;
    warn_of_overruled_presets(session, scene_text);
    warn_of_overruled_options(session);
    plan->hash = hash_film(session, scene_text);
    free(scene_text);
    return true;
}

static bool check_names(render_session *session, long frame, bool is_own, floret_error *err)
{
    const targets *all = &session->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        if (!is_own && placeholder_in(t->name) == PLACEHOLDER_NONE) continue;
        char path[PATH_SIZE];
        file_location location;
        if (!name_frame(t->name, frame, path, err)) return false;
        if (is_own && !locate_file(path, &location, err)) return false;
        if (!file_set_add_output(&session->files, path, err)) return false;
    }
    return true;
}

bool film_plan_check(render_session *session, const film_plan *plan, floret_error *err)
{
    const targets *all = &session->targets;
    for (const target *t = all->list; plan->own_count > 1 && t < all->list + all->count; t++)
        if (placeholder_in(t->name) == PLACEHOLDER_NONE)
            return REFUSE(err, "%s: every frame needs a name of its own, as in frame%%04d.png",
                          t->name);
    floret_scene *scene = floret_scene_copy(session->scene, err);
    bool ok = scene != NULL;
    /* The other shards' frames are checked too, so that all shards of a bad film refuse it. */
    long end = (long)fmin((double)plan->last + 1, (double)plan->first + MAX_CHECKED_FRAMES);
    for (long frame = plan->first; ok && frame < end; frame++) {
        bool is_own = (frame - plan->own_first) % plan->stride == 0;
        ok = seek_frame(scene, frame, err);
        if (ok) ok = check_names(session, frame, is_own, err);
        if (ok && sys_was_interrupted()) ok = INTERRUPTED(err);
    }
    floret_scene_destroy(&scene);
    return ok;
}
