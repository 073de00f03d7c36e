#include "scene/default_keys.h"

#include "base/common.h"
#include "schema/keys.h"
#include "schema/value.h"

static bool is_default(key_id id, const json_t *json)
{
    const floret_key *key = &scene_keys[id];
    key_value found = {0}, initial = {0};
    if (!json || !value_from_json(key, json, &found, NULL)) return false;
    value_from_text(key, scene_key_defaults[id], &initial, NULL);
    return values_equal(key, &found, &initial);
}

/* Also removes the key's group if that leaves it empty. */
static void remove_if_default(json_t *root, key_id id)
{
    const char *name = scene_keys[id].name;
    const char *dot = strchr(name, '.');
    json_t *group = dot ? json_object_getn(root, name, (size_t)(dot - name)) : root;
    const char *member = dot ? dot + 1 : name;
    if (is_default(id, json_object_get(group, member))) json_object_del(group, member);
    if (dot && json_object_size(group) == 0) json_object_deln(root, name, (size_t)(dot - name));
}

void remove_default_keys(json_t *root)
{
    for (key_id id = 0; id < KEY_COUNT; id++)
        remove_if_default(root, id);
}
