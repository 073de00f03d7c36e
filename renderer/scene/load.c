#include "scene/load.h"

#include "platform/number.h"
#include "scene/create.h"
#include "scene/document.h"
#include "scene/list_json.h"
#include "schema/json_text.h"

#include <stdlib.h>

static bool check_header(const json_t *root, floret_error *err)
{
    if (!json_is_object(root)) return REFUSE(err, "found a list, expected an object { ... }");
    const json_t *version = json_object_get(root, "version");
    if (version && json_number_value(version) > SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: found %s, which needs a newer Floret; this one reads up to %d",
                      number_format(json_number_value(version)).digits, SCENE_FORMAT_VERSION);
    if (version && json_number_value(version) != 1 && json_number_value(version) != 2)
        return REFUSE(err, "version: expected the number 1 or 2");
    const json_t *description = json_object_get(root, "description");
    if (description && !json_is_string(description))
        return REFUSE(err, "description: expected a string");
    return true;
}

static bool adopt_description(floret_scene *scene, const json_t *description, floret_error *err)
{
    if (!description) return true;
    free(scene->description);
    scene->description = duplicate(json_string_value(description), err);
    return scene->description != NULL;
}

static floret_scene *create_with_formula(const importer *importers, const json_t *spec,
                                         scene_lists *lists, const file_scope *scope,
                                         floret_error *err)
{
    imported_formula imported = {0};
    floret_scene *scene = NULL;
    if (importer_read_formula(importers, spec, scope, &imported, err))
        scene = scene_create(importers, &imported, lists, scope, err);
    imported_formula_release(&imported);
    return scene;
}

floret_scene *scene_from_formula(const importer *importers, const json_t *spec,
                                 const file_scope *scope, floret_error *err)
{
    return create_with_formula(importers, spec, NULL, scope, err);
}

static floret_scene *create_with_lists(const importer *importers, const json_t *root,
                                       const file_scope *scope, floret_error *err)
{
    scene_lists *lists = lists_from_json(importers, root, scope, err);
    if (!lists) return NULL;
    const json_t *spec = json_object_get(root, "formula");
    if (spec && lists->field)
        formula_leave_out(lists->field, "\"formula\", which \"objects\" replaces");
    floret_scene *scene = NULL;
    if (lists->field)
        scene = scene_create(importers, NULL, lists, scope, err);
    else if (!spec && json_object_get(root, "objects"))
        error_set(err, FLORET_BAD_INPUT,
                  "objects: found an empty list, expected at least one object");
    else
        scene = create_with_formula(importers, spec, lists, scope, err);
    lists_release(&lists);
    return scene;
}

floret_scene *scene_from_unnamed_json(const importer *importers, json_t *root,
                                      const file_scope *scope, floret_error *err)
{
    floret_scene *scene = NULL;
    if (!check_header(root, err)) goto fail;
    file_scope of_formulas = *scope;
    of_formulas.is_version_1 = json_number_value(json_object_get(root, "version")) == 1;
    scene = create_with_lists(importers, root, &of_formulas, err);
    if (!scene) goto fail;
    if (!adopt_description(scene, json_object_get(root, "description"), err)) goto fail;
    if (!document_apply(scene, root, scope, err)) goto fail;
    scene->file_settings = json_incref(json_object_get(root, "settings"));
    scene->schema = json_incref(json_object_get(root, "$schema"));
    return scene;
fail:
    floret_scene_destroy(&scene);
    return NULL;
}

floret_scene *scene_from_json(const importer *importers, json_t *root, const file_scope *scope,
                              floret_error *err)
{
    floret_scene *scene = scene_from_unnamed_json(importers, root, scope, err);
    if (!scene) error_prefix(err, "%s", scope->path);
    return scene;
}

floret_scene *scene_parse(const importer *importers, const char *string, const file_scope *scope,
                          floret_error *err)
{
    json_t *root = json_text_parse(string, scope->path, err);
    if (!root) return NULL;
    floret_scene *scene = scene_from_json(importers, root, scope, err);
    json_decref(root);
    return scene;
}
