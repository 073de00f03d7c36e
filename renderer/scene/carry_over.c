#include "scene/carry_over.h"

typedef struct reshaping {
    const floret_scene *from;
    floret_scene *to;
    json_t *moves;
} reshaping;

/* Returns the new index of the key that was called `key`, or -1 if it is gone. */
static int follow_key(const reshaping *r, const char *key)
{
    const char *start;
    json_t *moved;
    json_object_foreach(r->moves, start, moved)
    {
        if (strncmp(key, start, strlen(start)) != 0) continue;
        if (json_is_null(moved)) return -1;
        text name = {0};
        text_printf(&name, "%s%s", json_string_value(moved), key + strlen(start));
        int index = scene_find_key(r->to, text_string(&name), NULL);
        text_free(&name);
        return index;
    }
    return scene_find_key(r->to, key, NULL);
}

static bool chooses_material(const floret_scene *scene, int index)
{
    return scene_key_at(scene, index)->choices == scene->lists->material_names;
}

/* Changes a choice of material from its old index to its new one. If the material is gone, the
 * choice becomes the default material. */
static void follow_material(const reshaping *r, key_value *value)
{
    size_t old = (size_t)value->numbers[0];
    const floret_key *first_key =
        scene_key_at(r->from, scene_material_key(r->from, old, KEY_COLOUR_SOURCE));
    int index = follow_key(r, first_key->name);
    value->numbers[0] = 0;
    for (size_t i = 1; i <= scene_item_count(r->to, FLORET_LIST_MATERIALS); i++)
        if (scene_material_key(r->to, i, KEY_COLOUR_SOURCE) == index) value->numbers[0] = (double)i;
}

/* Returns a new, flat set with the same values under their new names. */
static json_t *follow_keys(const reshaping *r, json_t *values)
{
    json_t *renamed = json_object(), *json;
    const char *key;
    json_object_foreach(values, key, json)
    {
        /* The key's full name may be longer than the one that the file used. */
        const floret_key *old = scene_key_at(r->from, scene_find_key(r->from, key, NULL));
        int index = follow_key(r, old->name);
        if (index < 0) continue;
        const floret_key *now = scene_key_at(r->to, index);
        json_object_set(renamed, now->name, json);
        if (!chooses_material(r->to, index)) continue;
        key_value material = {0};
        value_from_json(old, json, &material, NULL);
        follow_material(r, &material);
        json_object_set_new(renamed, now->name, value_to_json(now, &material));
    }
    return renamed;
}

static bool follow_keyframes(const reshaping *r, floret_error *err)
{
    json_t *keyframes = animation_copy_keyframes(r->from->animation);
    for (size_t i = 0; i < json_array_size(keyframes); i++) {
        json_t *keyframe = json_array_get(keyframes, i);
        json_object_set_new(keyframe, "set", follow_keys(r, json_object_get(keyframe, "set")));
    }
    bool ok = animation_replace(r->to, keyframes, err);
    json_decref(keyframes);
    return ok;
}

static bool follow_all(const reshaping *r, floret_error *err)
{
    floret_scene *to = r->to;
    for (int i = KEY_COUNT; i < scene_key_count(r->from); i++) {
        int index = follow_key(r, scene_key_at(r->from, i)->name);
        if (index < 0) continue;
        scene_copy_value(to, index, r->from, i);
        to->is_held[index] = r->from->is_held[i];
        if (chooses_material(to, index)) follow_material(r, &to->values[index]);
    }
    scene_list_left_out(to);
    json_decref(to->presets);
    to->presets = json_object();
    const char *name;
    json_t *preset;
    json_object_foreach(r->from->presets, name, preset)
        json_object_set_new(to->presets, name, follow_keys(r, preset));
    return follow_keyframes(r, err);
}

bool scene_carry_over(floret_scene *scene, const imported_formula *own, scene_lists *lists,
                      json_t *moves, floret_error *err)
{
    imported_formula kept = {.formula = scene->formula, .keys = scene->imported};
    reshaping r = {.from = scene, .to = floret_scene_copy(scene, err), .moves = moves};
    bool ok = r.to != NULL;
    if (ok) ok = lists_finish(lists, err);
    if (ok) ok = scene_reshape(r.to, own ? own : &kept, lists, err);
    if (ok) ok = follow_all(&r, err);
    if (ok) scene_swap(scene, r.to);
    floret_scene_destroy(&r.to);
    lists_release(&lists);
    json_decref(moves);
    return ok;
}
