#include "film_plan.h"

#include "frame_names.h"
#include "hash.h"

#include <math.h>
#include <stdlib.h>

/* Over an hour at 60 frames a second. Each frame is checked again when its turn comes, so an
 * open-ended range can start without a long wait. */
enum { MAX_CHECKED_FRAMES = 250000 };

/* Reads "A" or "A<separator>B". */
static bool read_pair(const char *text, char separator, long pair[2])
{
    char *end;
    for (int i = 0; i < 2; i++, text = end + 1) {
        if (*text < '0' || *text > '9') return false;
        pair[i] = pair[1] = strtol(text, &end, 10);
        if (pair[i] > MAX_FRAME || *end != separator) break;
    }
    return !*end && pair[1] <= MAX_FRAME;
}

static bool choose_range(const shoot *common, film_plan *plan, floret_error *err)
{
    const floret_scene *scene = common->scene;
    const char *range = argument(common->args, "--frames");
    if (range) {
        long ends[2];
        if (!read_pair(range, '-', ends) || ends[1] < ends[0])
            return REFUSE(err,
                          "--frames: found \"%s\", expected FIRST-LAST from 0 to %d, as in 0-99",
                          range, MAX_FRAME);
        plan->first = ends[0];
        plan->last = ends[1];
        return true;
    }
    double end = floret_scene_duration(scene) * scene_number(scene, "animation.fps");
    /* The end of a loop is its start again. */
    bool loops = scene_number(scene, "animation.loop") != 0 ||
                 scene_number(scene, "animation.turntable") > 0;
    plan->last = (long)fmin(loops ? ceil(end - 1e-6) - 1 : floor(end + 1e-6), MAX_FRAME);
    if (end > 0 && plan->last >= 0) return true;
    return REFUSE(err, "%s has no keyframes; add --turntable SECONDS or --frames A-B",
                  floret_scene_name(scene));
}

static bool choose_shard(const char *shard, film_plan *plan, floret_error *err)
{
    long part[2] = {0, 1};
    if (shard && (!read_pair(shard, '/', part) || part[0] >= part[1]))
        return REFUSE(err, "--shard: found \"%s\", expected I/N with I from 0 to N - 1", shard);
    plan->stride = part[1];
    plan->own_first = plan->first + ((part[0] - plan->first) % part[1] + part[1]) % part[1];
    if (plan->own_first <= plan->last)
        plan->own_count = (plan->last - plan->own_first) / plan->stride + 1;
    return true;
}

static void warn_if_overruled(const shoot *common, const char *key, const char *option_name,
                              const char *preset)
{
    if (floret_scene_is_keyed(common->scene, key))
        print_warning_line("%s has keyframes, and in a film they overrule %s%s%s", key, option_name,
                           preset ? " " : "", preset ? preset : "");
    else if (strcmp(key, "time") == 0)
        print_warning_line("each frame of a film has its own time, which overrules %s%s%s",
                           option_name, preset ? " " : "", preset ? preset : "");
}

/* A scene's text lists the keys of each preset by their full names. */
static void warn_of_overruled_presets(const shoot *common, const char *scene_text)
{
    if (!argument(common->args, "--preset")) return;
    json_t *root = json_loads(scene_text, JSON_DECODE_INT_AS_REAL, NULL);
    for (size_t i = 0; argument_at(common->args, "--preset", i); i++) {
        const char *name = argument_at(common->args, "--preset", i);
        json_t *preset = json_object_get(json_object_get(root, "presets"), name);
        for (void *at = json_object_iter(preset); at; at = json_object_iter_next(preset, at))
            warn_if_overruled(common, json_object_iter_key(at), "--preset", name);
    }
    json_decref(root);
}

static void warn_of_overruled_options(const shoot *common)
{
    for (size_t i = 0; argument_at(common->args, "--set", i); i++) {
        const char *assignment = argument_at(common->args, "--set", i);
        char key[256];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(assignment, "="), assignment);
        warn_if_overruled(common, key, "--set", NULL);
    }
    if (argument(common->args, "--samples"))
        warn_if_overruled(common, "samples", "--samples", NULL);
    if (argument(common->args, "--aa")) warn_if_overruled(common, "film.aa", "--aa", NULL);
}

static uint64_t hash_film(const shoot *common, const char *scene_text)
{
    const targets *all = &common->targets;
    char options[128];
    snprintf(options, sizeof options, "%d %d %s %.17g", all->sixteen_bits, all->embeds_scene,
             all->counts_name, all->heatmap_max);
    uint64_t hash = hash_string(scene_text, floret_scene_image_hash(common->scene));
    hash = hash_string(options, hash);
    return hash ? hash : 1;
}

bool film_plan_make(const shoot *common, film_plan *plan, floret_error *err)
{
    *plan = (film_plan){0};
    if (argument(common->args, "--time"))
        return REFUSE(err, "--time is for a still; a film takes --frames");
    if (!choose_range(common, plan, err)) return false;
    if (!choose_shard(argument(common->args, "--shard"), plan, err)) return false;
    char *scene_text = floret_scene_text(common->scene, &common->settings, err);
    if (!scene_text) return false;
    warn_of_overruled_presets(common, scene_text);
    warn_of_overruled_options(common);
    plan->hash = hash_film(common, scene_text);
    free(scene_text);
    return true;
}

static bool check_names(shoot *common, long frame, bool is_own, floret_error *err)
{
    const targets *all = &common->targets;
    for (const target *t = all->list; t < all->list + all->count; t++) {
        if (!is_own && placeholder_in(t->name) == PLACEHOLDER_NONE) continue;
        char path[PATH_SIZE];
        file_location location;
        if (!name_frame(t->name, frame, path, err)) return false;
        if (is_own && !locate_file(path, &location, err)) return false;
        if (!file_set_add_output(&common->files, path, err)) return false;
    }
    return true;
}

bool film_plan_check(shoot *common, const film_plan *plan, floret_error *err)
{
    const targets *all = &common->targets;
    for (const target *t = all->list; plan->own_count > 1 && t < all->list + all->count; t++)
        if (placeholder_in(t->name) == PLACEHOLDER_NONE)
            return REFUSE(err, "%s: every frame needs a name of its own, as in frame%%04d.png",
                          t->name);
    floret_scene *scene = floret_scene_copy(common->scene, err);
    bool ok = scene != NULL;
    /* The other shards' frames are checked too, so that all shards of a bad film refuse it. */
    long end = (long)fmin((double)plan->last + 1, (double)plan->first + MAX_CHECKED_FRAMES);
    for (long frame = plan->first; ok && frame < end; frame++) {
        bool is_own = (frame - plan->own_first) % plan->stride == 0;
        ok = seek_frame(scene, frame, err);
        if (ok) ok = check_names(common, frame, is_own, err);
        if (ok && was_interrupted()) ok = SET_ERROR(err, FLORET_CANCELLED, "interrupted");
    }
    floret_scene_destroy(&scene);
    return ok;
}
