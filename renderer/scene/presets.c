#include "scene/presets.h"

#include "scene/key_set.h"

#include <stdlib.h>

const char *floret_scene_preset(const floret_scene *scene, size_t index)
{
    return json_string_value(json_array_get(scene->preset_names, index));
}

static bool refuse_preset(const floret_scene *scene, const char *name, floret_error *err)
{
    size_t count = json_array_size(scene->preset_names);
    if (count == 0) return REFUSE(err, "unknown preset \"%s\": %s has none", name, scene->name);
    const char **names = allocate(count + 1, sizeof *names, err);
    if (!names) return false;
    for (size_t i = 0; i < count; i++)
        names[i] = floret_scene_preset(scene, i);
    floret_find_name(name, names, "preset", err);
    free(names);
    return false;
}

bool floret_scene_apply_preset(floret_scene *scene, const char *name, floret_error *err)
{
    json_t *preset = json_object_get(scene->presets, name);
    if (!preset) return refuse_preset(scene, name, err);
    /* The time goes first, so that the preset's other values hold against the keyframes. */
    const json_t *time = json_object_get(preset, "time");
    if (time) {
        if (!value_from_json(&scene_keys[KEY_TIME], time, &scene->values[KEY_TIME], err))
            return false;
        scene_note_change(scene, KEY_TIME);
    }
    /* This cannot fail half-way, because the preset was tried when the file was opened. */
    return key_set_apply(scene, preset, NULL, err);
}

/* Applies the preset to `trial`, and keeps it in `scene` if that works. */
static bool add_preset(floret_scene *scene, floret_scene *trial, const char *name, json_t *preset,
                       floret_error *err)
{
    json_t *flat = key_set_flatten(preset, err);
    if (!flat) return false;
    bool ok = key_set_apply(trial, flat, NULL, err);
    if (ok) {
        if (!json_object_get(scene->presets, name))
            json_array_append_new(scene->preset_names, json_string(name));
        json_object_set(scene->presets, name, flat);
    }
    json_decref(flat);
    return ok;
}

bool presets_add(floret_scene *scene, json_t *presets, floret_error *err)
{
    if (!presets) return true;
    if (!json_is_object(presets)) return REFUSE(err, "presets: expected an object of named sets");
    if (!scene->presets) {
        scene->presets = json_object();
        scene->preset_names = json_array();
    }
    floret_scene *trial = floret_scene_copy(scene, err);
    bool ok = trial != NULL;
    for (void *at = json_object_iter(presets); ok && at; at = json_object_iter_next(presets, at)) {
        const char *name = json_object_iter_key(at);
        ok = add_preset(scene, trial, name, json_object_iter_value(at), err);
        if (!ok) error_prefix(err, "preset \"%s\"", name);
    }
    floret_scene_destroy(&trial);
    return ok;
}
