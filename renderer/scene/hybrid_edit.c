#include "scene/hybrid_edit.h"

#include "formula/hybrid.h"
#include "formula/source_unit.h"

/* Returns the index in `to` of the key that was called `key`, or -1 if it is gone. */
static int follow_key(const floret_scene *to, const char *key, const size_t *new_places)
{
    size_t step;
    const char *own = hybrid_split_key(key, &step);
    if (!new_places && strncmp(key, "params.", strlen("params.")) == 0) return -1;
    if (!own || step >= FORMULA_MAX_STEPS) return scene_find_key(to, key, NULL);
    char name[256];
    snprintf(name, sizeof name, "params.step%zu_%s", new_places[step] + 1, own);
    return scene_find_key(to, name, NULL);
}

/* Returns a new, flat set with the same values under their new names. */
static json_t *follow_keys(const floret_scene *to, json_t *values, const size_t *new_places)
{
    json_t *renamed = json_object(), *value;
    const char *key;
    json_object_foreach(values, key, value)
    {
        int index = follow_key(to, key, new_places);
        if (index >= 0) json_object_set(renamed, scene_key_at(to, index)->name, value);
    }
    return renamed;
}

static bool follow_keyframes(floret_scene *to, const size_t *new_places, floret_error *err)
{
    json_t *keyframes = animation_copy_keyframes(to->animation);
    for (size_t i = 0; i < json_array_size(keyframes); i++) {
        json_t *keyframe = json_array_get(keyframes, i);
        json_object_set_new(keyframe, "set",
                            follow_keys(to, json_object_get(keyframe, "set"), new_places));
    }
    bool ok = animation_replace(to, keyframes, err);
    json_decref(keyframes);
    return ok;
}

bool scene_change_formula(floret_scene *scene, const imported_formula *imported,
                          const size_t *new_places, floret_error *err)
{
    floret_scene *to = floret_scene_copy(scene, err);
    if (!to) return false;
    scene_adopt_formula(to, imported);
    for (int i = KEY_COUNT; i < scene_key_count(scene); i++) {
        int index = follow_key(to, scene_key_at(scene, i)->name, new_places);
        if (index < 0) continue;
        to->values[index] = scene->values[i];
        to->is_held[index] = scene->is_held[i];
    }
    json_decref(to->presets);
    to->presets = json_object();
    const char *name;
    json_t *preset;
    json_object_foreach(scene->presets, name, preset)
        json_object_set_new(to->presets, name, follow_keys(to, preset, new_places));
    bool ok = follow_keyframes(to, new_places, err);
    if (ok) scene_swap(scene, to);
    floret_scene_destroy(&to);
    return ok;
}

const char *floret_scene_step(const floret_scene *scene, size_t index)
{
    return index < scene->formula->step_count ? scene->formula->steps[index].name : NULL;
}

/* Removes the step at `from`, unless that is SIZE_MAX. Then inserts a copy of `step` at `to`,
 * unless `step` is NULL. */
static bool rearrange(floret_scene *scene, size_t from, const source_unit *step, size_t to,
                      floret_error *err)
{
    const formula *old = scene->formula;
    if (!old->is_hybrid) return REFUSE(err, "%s is not a hybrid", old->own.name);
    size_t kept = old->step_count - (from < old->step_count), count = 0;
    if ((from != SIZE_MAX && from >= old->step_count) || to > kept)
        return REFUSE(err, "the hybrid has only %zu steps", old->step_count);
    const source_unit *steps[FORMULA_MAX_STEPS + 1];
    size_t places[FORMULA_MAX_STEPS] = {0};
    for (size_t i = 0; i < old->step_count; i++) {
        if (i == from) continue;
        places[i] = count + (step && count >= to);
        steps[places[i]] = &old->steps[i];
        count++;
    }
    if (step) steps[to] = step;
    if (from != SIZE_MAX) places[from] = step ? to : SIZE_MAX;
    imported_formula edited = {.formula = hybrid_of(steps, count + (step != NULL), err)};
    if (!edited.formula) return false;
    bool ok = scene_change_formula(scene, &edited, places, err);
    imported_formula_release(&edited);
    return ok;
}

bool floret_scene_insert_step(floret_scene *scene, size_t index, const char *step,
                              floret_error *err)
{
    source_unit added = {0};
    json_t *spec = json_string_nocheck(step);
    bool ok =
        source_unit_load(&added, spec, SOURCE_UNIT_STEP, &(file_scope){.path = step}, NULL, err);
    if (ok) ok = rearrange(scene, SIZE_MAX, &added, index, err);
    json_decref(spec);
    source_unit_free(&added);
    return ok;
}

bool floret_scene_remove_step(floret_scene *scene, size_t index, floret_error *err)
{
    return rearrange(scene, MIN(index, FORMULA_MAX_STEPS), NULL, 0, err);
}

bool floret_scene_move_step(floret_scene *scene, size_t from, size_t to, floret_error *err)
{
    from = MIN(from, FORMULA_MAX_STEPS);
    return rearrange(scene, from, scene->formula->steps + from, to, err);
}
