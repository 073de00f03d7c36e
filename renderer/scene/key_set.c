#include "scene/key_set.h"

#include "formula/hybrid.h"
#include "scene/assign.h"

#include <stdlib.h>

static bool is_group(const char *name)
{
    size_t length = strlen(name);
    for (int i = 0; i < KEY_COUNT; i++)
        if (strncmp(scene_keys[i].name, name, length) == 0 && scene_keys[i].name[length] == '.')
            return true;
    return strcmp(name, "params") == 0;
}

static bool is_in_list(const char *key)
{
    for (floret_list list = 0; list < LIST_COUNT; list++) {
        const char *rest = key;
        if (skip_word(&rest, floret_list_name(list)) && *rest == '.') return true;
    }
    return false;
}

static bool add_member(json_t *flat, const char *prefix, const char *name, json_t *value,
                       floret_error *err)
{
    bool needs_dot = prefix[0] && !ends_with_ignoring_case(prefix, ".");
    text joined = {0};
    text_printf(&joined, "%s%s%s", prefix, needs_dot ? "." : "", name);
    char *key = text_take(&joined, err);
    if (!key) return false;
    bool ok = true;
    if (json_is_object(value) && is_in_list(key)) /* as in "objects.core.params" */
        ok = key_set_add_group(flat, key, value, err);
    else if (json_object_get(flat, key))
        ok = REFUSE(err, "%s is given twice", key);
    else if (json_object_set(flat, key, value) != 0)
        ok = OUT_OF_MEMORY(err);
    free(key);
    return ok;
}

bool key_set_add_group(json_t *flat, const char *prefix, json_t *group, floret_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach(group, name, value)
    {
        if (!add_member(flat, prefix, name, value, err)) return false;
    }
    return true;
}

bool key_set_add_steps(json_t *flat, const char *prefix, const json_t *spec, floret_error *err)
{
    const json_t *steps = hybrid_steps_in(spec);
    bool ok = true;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *name;
        json_t *value;
        json_object_foreach(json_array_get(steps, i), name, value)
        {
            text key = {0};
            text_printf(&key, "params.step%zu_%s", i + 1, name);
            if (ok && strcmp(name, "step") != 0)
                ok = add_member(flat, prefix, text_string(&key), value, err);
            text_free(&key);
        }
    }
    return ok;
}

static bool flatten_into(json_t *flat, json_t *object, floret_error *err)
{
    if (!json_is_object(object)) return REFUSE(err, "expected an object of keys and values");
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value)
    {
        if (is_group(name) && !json_is_object(value))
            return REFUSE(err, "%s: expected an object, as in \"%s\": { ... }", name, name);
        /* A misspelt group is flattened too, so that the error can suggest a whole key. */
        bool has_members = is_group(name) || json_object_size(value) > 0;
        bool ok = has_members ? key_set_add_group(flat, name, value, err)
                              : add_member(flat, "", name, value, err);
        if (!ok) return false;
    }
    return true;
}

json_t *key_set_flatten(json_t *object, floret_error *err)
{
    json_t *flat = json_object();
    if (flatten_into(flat, object, err)) return flat;
    json_decref(flat);
    return NULL;
}

bool key_set_apply(floret_scene *scene, json_t *flat, const file_scope *scope, floret_error *err)
{
    const char *key;
    json_t *json;
    json_object_foreach(flat, key, json)
    {
        int index = scene_find_key(scene, key, err);
        if (index < 0) return false;
        const char *full_name = scene_key_at(scene, index)->name;
        if (strcmp(full_name, key) != 0 && json_object_get(flat, full_name))
            return REFUSE(err, "%s is given twice, once as %s", full_name, key);
        if (!scene_assign_json(scene, index, json, scope, err)) return false;
        /* The caller seeks to a new time, before or after all the other values. */
        if (index != KEY_TIME) scene_note_change(scene, index);
    }
    return true;
}
