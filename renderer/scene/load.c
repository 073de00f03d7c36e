#include "scene/load.h"

#include "platform/number.h"
#include "scene/create.h"
#include "scene/document.h"
#include "schema/json_text.h"

#include <stdlib.h>

static bool check_header(const json_t *root, floret_error *err)
{
    if (!json_is_object(root)) return REFUSE(err, "found a list, expected an object { ... }");
    const json_t *version = json_object_get(root, "version");
    if (version && json_number_value(version) > SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: found %s, which needs a newer Floret; this one reads %d",
                      number_format(json_number_value(version)).digits, SCENE_FORMAT_VERSION);
    if (version && json_number_value(version) != SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: expected the number %d", SCENE_FORMAT_VERSION);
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

floret_scene *scene_from_formula(const importer *importers, const json_t *spec,
                                 const file_scope *scope, floret_error *err)
{
    imported_formula imported = {0};
    floret_scene *scene = NULL;
    if (importer_read_formula(importers, spec, scope, &imported, err))
        scene = scene_create(importers, &imported, scope, err);
    imported_formula_release(&imported);
    return scene;
}

floret_scene *scene_from_json(const importer *importers, json_t *root, const file_scope *scope,
                              floret_error *err)
{
    floret_scene *scene = NULL;
    if (!check_header(root, err)) goto fail;
    scene = scene_from_formula(importers, json_object_get(root, "formula"), scope, err);
    if (!scene) goto fail;
    if (!adopt_description(scene, json_object_get(root, "description"), err)) goto fail;
    if (!document_apply(scene, root, scope, err)) goto fail;
    scene->file_settings = json_incref(json_object_get(root, "settings"));
    scene->schema = json_incref(json_object_get(root, "$schema"));
    return scene;
fail:
    error_prefix(err, "%s", scope->path);
    floret_scene_destroy(&scene);
    return NULL;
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
