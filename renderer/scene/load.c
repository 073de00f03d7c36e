#include "scene/load.h"

#include "base/assets.h"
#include "base/file.h"
#include "scene/json_text.h"

#include <stdlib.h>

/* Members of a scene file that are not in the table of keys. */
static const char *const special_members[] = {"version", "formula", "description",
                                              "presets", "$schema", NULL};

formula *formula_load(const char *name, const file_scope *scope, floret_error *err)
{
    if (!strpbrk(name, "./\\")) {
        if (floret_find_name(name, builtin_formula_names, "formula", err) < 0) return NULL;
        return formula_create(name, asset_find("shaders/formulas/", name, ".glsl"), err);
    }
    char *path = scope ? scope_find(scope, scope->path, name, err) : duplicate(name, err);
    char *source =
        path ? scope_read_text(scope ? scope : &(file_scope){0}, path, FORMULA_MAX_BYTES, err)
             : NULL;
    formula *f = source ? formula_create(path, source, err) : NULL;
    free(source);
    free(path);
    return f;
}

/* A line "// @default camera.eye = 4, 4, 4" lets a formula say how it is best seen. */
static bool apply_formula_defaults(floret_scene *scene, floret_error *err)
{
    const formula *f = scene->formula;
    const char *at = f->source;
    for (int number = 1; *at; number++) {
        char line[2 * FLORET_VALUE_TEXT_SIZE], key[64];
        size_t length = strcspn(at, "\n");
        snprintf(line, sizeof line, "%.*s", (int)MIN(length, sizeof line - 1), at);
        at += length + (at[length] == '\n');
        int value_at = 0;
        if (sscanf(line, " // @default %63[^= ] = %n", key, &value_at) != 1) continue;
        int index = scene_find_key(scene, key, err);
        if (index == KEY_ENVIRONMENT)
            error_set(err, FLORET_BAD_INPUT, "only the scene itself can name a file");
        else if (index >= 0 && floret_scene_set(scene, key, value_at ? line + value_at : "", err))
            continue;
        error_prefix(err, "%s:%d", f->name, number);
        return false;
    }
    return true;
}

/* Takes over `f`, which may be NULL after an error. */
static floret_scene *scene_create(formula *f, const file_scope *scope, const char *description,
                                  floret_error *err)
{
    floret_scene *scene = f ? allocate(1, sizeof *scene, err) : NULL;
    if (!scene) {
        formula_release(&f);
        return NULL;
    }
    scene_adopt_formula(scene, f);
    scene->name = duplicate(scope->is_builtin ? scope->path : path_file_part(scope->path), err);
    scene->description = duplicate(description ? description : "", err);
    bool ok = scene->name && scene->description;
    char *ending = ok ? strrchr(scene->name, '.') : NULL;
    if (ending && ending != scene->name) *ending = '\0';
    for (int i = 0; ok && i < KEY_COUNT; i++)
        ok = value_from_text(&scene_keys[i], scene_key_defaults[i], &scene->values[i], err);
    if (!ok || !apply_formula_defaults(scene, err)) floret_scene_destroy(&scene);
    return scene;
}

static bool is_group(const char *name)
{
    size_t length = strlen(name);
    for (int i = 0; i < KEY_COUNT; i++)
        if (strncmp(scene_keys[i].name, name, length) == 0 && scene_keys[i].name[length] == '.')
            return true;
    return strcmp(name, "params") == 0;
}

static bool apply_environment(floret_scene *scene, const char *name, const file_scope *scope,
                              floret_error *err)
{
    if (!scope) return REFUSE(err, "sky.environment: only the scene itself can name a file");
    char *path = name[0] ? scope_find(scope, scope->path, name, err) : duplicate("", err);
    if (!path) error_prefix(err, "sky.environment");
    bool ok = path && scene_set_environment(scene, path, err);
    free(path);
    return ok;
}

static bool apply_value(floret_scene *scene, const char *key, const json_t *json,
                        const file_scope *scope, floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index < 0) return false;
    if (index == KEY_ENVIRONMENT && json_is_string(json))
        return apply_environment(scene, json_string_value(json), scope, err);
    if (value_from_json(scene_key_at(scene, index), json, &scene->values[index], err)) return true;
    error_prefix(err, "%s", key);
    return false;
}

/* A member is a key, as "camera.fov", or a group of keys, as "camera". */
static bool apply_member(floret_scene *scene, const char *name, json_t *json,
                         const file_scope *scope, floret_error *err)
{
    if (is_group(name) && !json_is_object(json))
        return REFUSE(err, "%s: expected an object, as in \"%s\": { ... }", name, name);
    if (!is_group(name) && json_object_size(json) == 0)
        return apply_value(scene, name, json, scope, err);
    const char *member;
    json_t *value;
    json_object_foreach(json, member, value)
    {
        text key = {0};
        text_printf(&key, "%s.%s", name, member);
        bool ok = apply_value(scene, text_string(&key), value, scope, err);
        text_free(&key);
        if (!ok) return false;
    }
    return true;
}

/* Only the top of a file has a scope. On failure the scene may hold some of the values. */
static bool apply_members(floret_scene *scene, json_t *object, const file_scope *scope,
                          floret_error *err)
{
    if (!json_is_object(object)) return REFUSE(err, "expected an object of keys and values");
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value)
    {
        if (scope && floret_find_name(name, special_members, "key", NULL) >= 0) continue;
        if (!apply_member(scene, name, value, scope, err)) return false;
    }
    return true;
}

const char *floret_scene_preset(const floret_scene *scene, size_t index)
{
    void *at = json_object_iter(scene->presets);
    for (; at && index > 0; index--)
        at = json_object_iter_next(scene->presets, at);
    return at ? json_object_iter_key(at) : NULL;
}

static bool refuse_preset(const floret_scene *scene, const char *name, floret_error *err)
{
    size_t count = json_object_size(scene->presets), i = 0;
    if (count == 0) return REFUSE(err, "unknown preset \"%s\": %s has none", name, scene->name);
    const char **names = allocate(count + 1, sizeof *names, err);
    if (!names) return false;
    for (void *at = json_object_iter(scene->presets); at;
         at = json_object_iter_next(scene->presets, at))
        names[i++] = json_object_iter_key(at);
    floret_find_name(name, names, "preset", err);
    free(names);
    return false;
}

bool floret_scene_apply_preset(floret_scene *scene, const char *name, floret_error *err)
{
    json_t *preset = json_object_get(scene->presets, name);
    if (!preset) return refuse_preset(scene, name, err);
    floret_scene *trial = floret_scene_copy(scene, err);
    bool ok = trial && apply_members(trial, preset, NULL, err);
    if (ok)
        memcpy(scene->values, trial->values, sizeof scene->values);
    else
        error_prefix(err, "preset \"%s\"", name);
    floret_scene_destroy(&trial);
    return ok;
}

/* Tries each preset, so that a slip in one shows when the file is opened. */
static bool adopt_presets(floret_scene *scene, json_t *presets, floret_error *err)
{
    if (!presets) return true;
    if (!json_is_object(presets)) return REFUSE(err, "presets: expected an object of named sets");
    scene->presets = json_incref(presets);
    floret_scene *trial = floret_scene_copy(scene, err);
    bool ok = trial != NULL;
    for (void *at = json_object_iter(presets); ok && at; at = json_object_iter_next(presets, at)) {
        ok = apply_members(trial, json_object_iter_value(at), NULL, err);
        if (!ok) error_prefix(err, "preset \"%s\"", json_object_iter_key(at));
    }
    floret_scene_destroy(&trial);
    return ok;
}

static bool check_special_members(const json_t *root, floret_error *err)
{
    if (!json_is_object(root)) return REFUSE(err, "found a list, expected an object { ... }");
    const json_t *version = json_object_get(root, "version");
    if (version && json_number_value(version) > SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: found %s, which needs a newer Floret; this one reads %d",
                      number_format(json_number_value(version)).digits, SCENE_FORMAT_VERSION);
    if (version && json_number_value(version) != SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: expected the number %d", SCENE_FORMAT_VERSION);
    if (!json_is_string(json_object_get(root, "formula")))
        return REFUSE(err, "formula: expected a built-in name or a .glsl path, as in "
                           "\"formula\": \"mandelbulb\"");
    const json_t *description = json_object_get(root, "description");
    return !description || json_is_string(description) ||
           REFUSE(err, "description: expected a string");
}

floret_scene *scene_parse(const char *source, const file_scope *scope, floret_error *err)
{
    json_t *root = json_text_parse(source, scope->path, err);
    if (!root) return NULL;
    floret_scene *scene = NULL;
    if (check_special_members(root, err)) {
        formula *f = formula_load(json_string_value(json_object_get(root, "formula")), scope, err);
        const char *description = json_string_value(json_object_get(root, "description"));
        scene = scene_create(f, scope, description, err);
    }
    if (!scene || !apply_members(scene, root, scope, err) ||
        !adopt_presets(scene, json_object_get(root, "presets"), err)) {
        error_prefix(err, "%s", scope->path);
        floret_scene_destroy(&scene);
    }
    json_decref(root);
    return scene;
}

static bool is_readable(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (stream) fclose(stream);
    return stream != NULL;
}

floret_scene *floret_scene_load(const char *name, floret_error *err)
{
    const char *builtin = asset_find("scenes/", name, ".json");
    file_scope scope = {.path = name, .is_builtin = builtin != NULL};
    if (builtin) return scene_parse(builtin, &scope, err);
    if (ends_with_ignoring_case(name, ".glsl"))
        return scene_create(formula_load(name, NULL, err), &scope, NULL, err);
    if (!strchr(name, '.') && name[0] != '/' && !is_readable(name)) {
        floret_find_name(name, builtin_scene_names, "scene", err);
        return NULL;
    }
    char *source = file_read_text(name, SCENE_MAX_BYTES, err);
    floret_scene *scene = source ? scene_parse(source, &scope, err) : NULL;
    free(source);
    return scene;
}
