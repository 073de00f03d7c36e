#include "scene/list_json.h"

#include "scene/key_set.h"
#include "scene/load.h"

static bool read_item(scene_lists *lists, floret_list list, const json_t *item,
                      const importer *importers, const file_scope *scope, floret_error *err)
{
    const json_t *name = json_object_get(item, "name");
    if (!json_is_object(item) || (name && !json_is_string(name)))
        return REFUSE(err, "%s: expected each item to be { \"name\": \"...\", ... }",
                      floret_list_name(list));
    if (!lists_add(lists, list, json_string_value(name), NULL, err)) return false;
    if (list != FLORET_LIST_OBJECTS) return true;
    scene_item *added = &ARRAY_LAST(&lists->of[list]);
    added->formula_scene =
        scene_from_formula(importers, json_object_get(item, "formula"), scope, err);
    if (!added->formula_scene) error_prefix(err, "objects.%s", added->name);
    return added->formula_scene != NULL;
}

static bool read_list(scene_lists *lists, floret_list list, const json_t *items,
                      const importer *importers, const file_scope *scope, floret_error *err)
{
    const char *name = floret_list_name(list);
    if (items && !json_is_array(items))
        return REFUSE(err, "%s: expected a list, as in \"%s\": [{ \"name\": ... }]", name, name);
    for (size_t i = 0; i < json_array_size(items); i++)
        if (!read_item(lists, list, json_array_get(items, i), importers, scope, err)) return false;
    return true;
}

scene_lists *lists_from_json(const importer *importers, const json_t *root, const file_scope *scope,
                             floret_error *err)
{
    scene_lists *lists = lists_begin(NULL, err);
    bool ok = lists != NULL;
    for (floret_list list = 0; ok && list < LIST_COUNT; list++)
        ok = read_list(lists, list, json_object_get(root, floret_list_name(list)), importers, scope,
                       err);
    if (!ok || !lists_finish(lists, err)) lists_release(&lists);
    return lists;
}

bool lists_add_values(json_t *flat, const scene_lists *lists, const json_t *root, floret_error *err)
{
    bool ok = true;
    for (floret_list list = 0; list < LIST_COUNT; list++) {
        const json_t *items = json_object_get(root, floret_list_name(list));
        for (size_t i = 0; ok && i < json_array_size(items); i++) {
            char prefix[ITEM_PREFIX_SIZE];
            item_prefix(lists, list, i, prefix);
            json_t *members = json_copy(json_array_get(items, i));
            json_object_del(members, "name");
            if (list == FLORET_LIST_OBJECTS) {
                ok = key_set_add_steps(flat, prefix, json_object_get(members, "formula"), err);
                json_object_del(members, "formula");
            }
            if (ok) ok = key_set_add_group(flat, prefix, members, err);
            json_decref(members);
        }
    }
    return ok;
}
