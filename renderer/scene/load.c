#include "scene/load.h"

#include "base/assets.h"
#include "image/png.h"
#include "platform/file.h"
#include "platform/number.h"
#include "schema/json_text.h"

#include <stdlib.h>

static bool is_group(const char *name)
{
    size_t length = strlen(name);
    for (int i = 0; i < KEY_COUNT; i++)
        if (strncmp(scene_keys[i].name, name, length) == 0 && scene_keys[i].name[length] == '.')
            return true;
    return strcmp(name, "params") == 0;
}

static bool put_member(json_t *flat, const char *prefix, const char *name, json_t *value,
                       floret_error *err)
{
    text key = {0};
    text_printf(&key, "%s%s%s", prefix,
                prefix[0] && !ends_with_ignoring_case(prefix, "_") ? "." : "", name);
    bool ok = !json_object_get(flat, text_string(&key)) ||
              REFUSE(err, "%s is given twice", text_string(&key));
    ok = ok && (json_object_set(flat, text_string(&key), value) == 0 || OUT_OF_MEMORY(err));
    text_free(&key);
    return ok;
}

static bool put_members(json_t *flat, const char *prefix, json_t *group, floret_error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach(group, name, value)
    {
        if (!put_member(flat, prefix, name, value, err)) return false;
    }
    return true;
}

json_t *flatten_keys(json_t *object, floret_error *err)
{
    json_t *flat = json_object(), *value;
    bool ok = json_is_object(object) || REFUSE(err, "expected an object of keys and values");
    const char *name;
    json_object_foreach(object, name, value)
    {
        if (ok && is_group(name) && !json_is_object(value))
            ok = REFUSE(err, "%s: expected an object, as in \"%s\": { ... }", name, name);
        else if (ok && (is_group(name) || json_object_size(value) > 0))
            ok = put_members(flat, name, value, err);
        else if (ok)
            ok = put_member(flat, "", name, value, err);
    }
    if (ok) return flat;
    json_decref(flat);
    return NULL;
}

/* A picture is often moved away from its scene's folders, so its image is also sought by the last
 * part of its name alone. */
static char *find_environment(const char *name, const file_scope *scope, floret_error *err)
{
    if (!name[0]) return duplicate("", err);
    char *path = scope_find(scope, scope->path, name, err);
    if (path || !path_names_picture(scope->path)) return path;
    path = scope_find(scope, scope->path, path_file_part(name), err);
    if (!path) error_prefix(err, "the picture names \"%.300s\" but does not hold it", name);
    return path;
}

static bool apply_environment(floret_scene *scene, const char *name, const file_scope *scope,
                              floret_error *err)
{
    if (!scope) return REFUSE(err, "sky.environment: only the scene itself can name a file");
    char *path = find_environment(name, scope, err);
    if (!path) error_prefix(err, "sky.environment");
    bool ok = path && scene_set_environment(scene, path, name, err);
    free(path);
    return ok;
}

/* Only the top of a file has a scope. On failure the scene may hold some of the values. */
static bool apply_values(floret_scene *scene, json_t *flat, const file_scope *scope,
                         floret_error *err)
{
    const char *key;
    json_t *json;
    json_object_foreach(flat, key, json)
    {
        int index = scene_find_key(scene, key, err);
        if (index < 0) return false;
        if (index == KEY_ENVIRONMENT && json_is_string(json)) {
            if (!apply_environment(scene, json_string_value(json), scope, err)) return false;
        } else if (!value_from_json(scene_key_at(scene, index), json, &scene->values[index], err)) {
            error_prefix(err, "%s", key);
            return false;
        }
        if (index != KEY_TIME) scene_note_change(scene, index);
    }
    return true;
}

const char *floret_scene_preset(const floret_scene *scene, size_t index)
{
    return json_string_value(json_array_get(scene->preset_names, index));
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
    /* The time goes first, so that the preset's other values hold against the keyframes. */
    const json_t *time = json_object_get(preset, "time");
    if (time) {
        if (!value_from_json(&scene_keys[KEY_TIME], time, &scene->values[KEY_TIME], err))
            return false;
        scene_note_change(scene, KEY_TIME);
    }
    /* This cannot fail half-way, because the preset was tried when the file was opened. */
    return apply_values(scene, preset, NULL, err);
}

/* Tries each preset, so that a slip in one shows when the file is opened. */
static bool adopt_presets(floret_scene *scene, json_t *presets, floret_error *err)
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
        json_t *flat = flatten_keys(json_object_iter_value(at), err);
        ok = flat && apply_values(trial, flat, NULL, err);
        const char *name = json_object_iter_key(at);
        if (!ok) error_prefix(err, "preset \"%s\"", name);
        if (!json_object_get(scene->presets, name))
            json_array_append_new(scene->preset_names, json_string(name));
        json_object_set_new(scene->presets, name, flat);
    }
    floret_scene_destroy(&trial);
    return ok;
}

static bool adopt_settings(floret_scene *scene, json_t *settings, floret_error *err)
{
    const char *name, *form = "settings: expected strings, as in \"size\": \"800x600\"";
    if (settings && !json_is_object(settings)) return REFUSE(err, "%s", form);
    json_t *value;
    json_object_foreach(settings, name, value)
    {
        if (!json_is_string(value)) return REFUSE(err, "%s", form);
        if (!floret_settings_set(&scene->settings, name, json_string_value(value), err))
            return false;
    }
    return true;
}

/* A step's other members are its parameters. */
static bool put_step_values(json_t *flat, const json_t *steps, floret_error *err)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        char prefix[48], step[64];
        snprintf(prefix, sizeof prefix, "params.step%zu_", i + 1);
        snprintf(step, sizeof step, "%sstep", prefix);
        if (!put_members(flat, prefix, json_array_get(steps, i), err)) return false;
        json_object_del(flat, step);
    }
    return true;
}

static bool adopt_held_keys(floret_scene *scene, const json_t *held, floret_error *err)
{
    const char *form = "animation.held: expected a list of keys, as in [\"camera.fov\"]";
    if (held && !json_is_array(held)) return REFUSE(err, "%s", form);
    for (size_t i = 0; i < json_array_size(held); i++) {
        const char *key = json_string_value(json_array_get(held, i));
        if (!key) return REFUSE(err, "%s", form);
        int index = scene_find_key(scene, key, err);
        if (index < 0) {
            error_prefix(err, "animation.held");
            return false;
        }
        if (!animation_track(scene->animation, index))
            return REFUSE(err, "animation.held: found %s, expected a key that has keyframes", key);
        scene->is_held[index] = true;
    }
    return true;
}

static bool adopt_excerpt(floret_scene *scene, const json_t *excerpt, floret_error *err)
{
    if (excerpt && !json_is_boolean(excerpt))
        return REFUSE(err, "animation.excerpt: expected true or false");
    scene->is_excerpt = json_is_true(excerpt);
    /* The formula was loaded for this scene alone, so no other sees the change. */
    if (scene->is_excerpt)
        formula_leave_out(scene->formula, "the film's keyframes that this frame does not need");
    return true;
}

/* Moves a member that is no key out of `flat`, and into `taken`. */
static json_t *take_member(json_t *flat, const char *name, json_t *taken)
{
    json_object_set(taken, name, json_object_get(flat, name));
    json_object_del(flat, name);
    return json_object_get(taken, name);
}

/* A file's own values do not hold against the keyframes that its formula brings. */
static bool apply_own_values(floret_scene *scene, json_t *flat, const file_scope *scope,
                             floret_error *err)
{
    animation *inherited = scene->animation;
    scene->animation = NULL;
    bool ok = apply_values(scene, flat, scope, err);
    scene->animation = inherited;
    return ok;
}

static bool apply_file(floret_scene *scene, json_t *root, const file_scope *scope,
                       floret_error *err)
{
    static const char *const not_keys[] = {"version", "formula",  "description",
                                           "presets", "settings", "$schema"};
    json_t *members = json_copy(root), *taken = json_object();
    for (size_t i = 0; i < COUNT_OF(not_keys); i++)
        json_object_del(members, not_keys[i]);
    json_t *flat = flatten_keys(members, err);
    json_t *keyframes = take_member(flat, "animation.keys", taken);
    const json_t *held = take_member(flat, "animation.held", taken);
    const json_t *excerpt = take_member(flat, "animation.excerpt", taken);
    bool ok = flat && put_step_values(flat, json_object_get(root, "formula"), err);
    if (ok) ok = apply_own_values(scene, flat, scope, err);
    if (ok && keyframes) ok = animation_replace(scene, keyframes, err);
    if (ok) ok = adopt_held_keys(scene, held, err);
    if (ok) ok = adopt_excerpt(scene, excerpt, err);
    if (ok) ok = adopt_presets(scene, json_object_get(root, "presets"), err);
    if (ok) ok = adopt_settings(scene, json_object_get(root, "settings"), err);
    if (ok && scene_number(scene, KEY_PAUSED) == 0)
        animation_seek(scene, scene_number(scene, KEY_TIME));
    json_decref(taken);
    json_decref(flat);
    json_decref(members);
    return ok;
}

/* A line "// @default camera.eye = 4, 4, 4" lets a formula say how it is best seen. */
static bool apply_formula_defaults(floret_scene *scene, floret_error *err)
{
    const source *lines = &scene->formula->own.source;
    for (int number = 1; number <= source_line_count(lines); number++) {
        const char *at = lines->text.data + source_line_at(lines, number).offset;
        char line[2 * FLORET_VALUE_TEXT_SIZE], key[64];
        snprintf(line, sizeof line, "%.*s",
                 (int)MIN(trimmed_length(at, strcspn(at, "\n")), sizeof line - 1), at);
        int value_at = 0;
        if (sscanf(line, " // @default %63[^= ] = %n", key, &value_at) != 1) continue;
        int index = scene_find_key(scene, key, err);
        if (index == KEY_ENVIRONMENT)
            error_set(err, FLORET_BAD_INPUT, "only the scene itself can name a file");
        else if (index >= 0 && floret_scene_set(scene, key, value_at ? line + value_at : "", err))
            continue;
        return source_blame(lines, number, err);
    }
    return true;
}

static bool apply_formula(floret_scene *scene, const file_scope *scope, floret_error *err)
{
    const formula *f = scene->formula;
    scene->needs_framing = f->own.origin != ORIGIN_BUILTIN;
    if (f->hooks & HOOK_COLOUR && !floret_scene_set(scene, "colour.source", "formula", err))
        return false;
    if (f->is_shadertoy) { /* where y is up */
        scene_put_vector(scene, KEY_CAMERA_UP, (double3){0, 1, 0});
        scene_put_vector(scene, KEY_SKY_UP, (double3){0, 1, 0});
        scene_put_vector(scene, KEY_SUN_DIRECTION, (double3){0.5, 0.8, -0.2});
    }
    if (!apply_formula_defaults(scene, err)) return false;
    if (!f->scene || apply_file(scene, f->scene, scope, err)) return true;
    error_prefix(err, "%s", f->own.name);
    return false;
}

floret_scene *scene_create(formula *f, const file_scope *scope, floret_error *err)
{
    floret_scene *scene = f ? allocate(1, sizeof *scene, err) : NULL;
    if (!scene) {
        formula_release(&f);
        return NULL;
    }
    scene_adopt_formula(scene, f);
    scene->settings = FLORET_SETTINGS(.width = 0);
    scene->name = duplicate(scope->is_builtin ? scope->path : path_file_part(scope->path), err);
    scene->path = duplicate(scope->is_builtin ? "" : scope->path, err);
    scene->description = duplicate("", err);
    bool ok = scene->name && scene->path && scene->description;
    char *ending = ok ? strrchr(scene->name, '.') : NULL;
    if (ending && ending != scene->name) *ending = '\0';
    for (int i = 0; ok && i < KEY_COUNT; i++)
        ok = value_from_text(&scene_keys[i], scene_key_defaults[i], &scene->values[i], err);
    if (!ok || !apply_formula(scene, scope, err)) floret_scene_destroy(&scene);
    return scene;
}

static bool check_head(const json_t *root, floret_error *err)
{
    if (!json_is_object(root)) return REFUSE(err, "found a list, expected an object { ... }");
    const json_t *version = json_object_get(root, "version");
    if (version && json_number_value(version) > SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: found %s, which needs a newer Floret; this one reads %d",
                      number_format(json_number_value(version)).digits, SCENE_FORMAT_VERSION);
    if (version && json_number_value(version) != SCENE_FORMAT_VERSION)
        return REFUSE(err, "version: expected the number %d", SCENE_FORMAT_VERSION);
    const json_t *description = json_object_get(root, "description");
    return !description || json_is_string(description) ||
           REFUSE(err, "description: expected a string");
}

static bool adopt_description(floret_scene *scene, const json_t *description, floret_error *err)
{
    if (!description) return true;
    free(scene->description);
    scene->description = duplicate(json_string_value(description), err);
    return scene->description != NULL;
}

floret_scene *scene_from_json(json_t *root, const file_scope *scope, floret_error *err)
{
    floret_scene *scene = NULL;
    if (check_head(root, err))
        scene =
            scene_create(formula_load(json_object_get(root, "formula"), scope, err), scope, err);
    if (!scene || !adopt_description(scene, json_object_get(root, "description"), err) ||
        !apply_file(scene, root, scope, err)) {
        error_prefix(err, "%s", scope->path);
        floret_scene_destroy(&scene);
        return NULL;
    }
    scene->file_settings = json_incref(json_object_get(root, "settings"));
    scene->schema = json_incref(json_object_get(root, "$schema"));
    return scene;
}

floret_scene *scene_parse(const char *string, const file_scope *scope, floret_error *err)
{
    json_t *root = json_text_parse(string, scope->path, err);
    floret_scene *scene = root ? scene_from_json(root, scope, err) : NULL;
    json_decref(root);
    return scene;
}

static bool is_readable(const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (stream) fclose(stream);
    return stream != NULL;
}

bool path_names_picture(const char *path)
{
    return ends_with_ignoring_case(path, ".png");
}

bool path_names_formula(const char *path)
{
    static const char *const endings[] = {".glsl", ".frag", ".fs", ".comp", ".glslf"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (ends_with_ignoring_case(path, endings[i])) return true;
    return false;
}

/* A picture records the camera that it was taken with. Release 0.1 let the camera overshoot between
 * keyframes, so that may not be where the keyframes lead; the picture's own camera then holds. */
static void hold_pictured_camera(floret_scene *scene, const char *string)
{
    static const key_id keys[] = {KEY_CAMERA_EYE, KEY_CAMERA_TARGET, KEY_CAMERA_UP};
    json_t *root = scene->animation ? json_text_parse(string, "", NULL) : NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const floret_key *key = &scene_keys[keys[i]];
        json_t *stored =
            json_object_get(json_object_get(root, "camera"), strchr(key->name, '.') + 1);
        key_value pictured = {0};
        if (!stored || !value_from_json(key, stored, &pictured, NULL)) continue;
        if (!values_equal(key, &pictured, &scene->values[keys[i]]))
            floret_scene_set_numbers(scene, key->name, pictured.numbers, 3, NULL);
    }
    json_decref(root);
}

floret_scene *floret_scene_open(const char *name, const floret_open_desc *desc, floret_error *err)
{
    floret_open_desc d;
    copy_sized(&d, sizeof d, desc);
    const char *builtin = asset_find("scenes/", name, ".json");
    file_scope scope = {name, builtin != NULL, d.include_paths, d.anywhere};
    if (builtin) return scene_parse(builtin, &scope, err);
    if (path_names_formula(name)) {
        json_t *spec = json_string_nocheck(name);
        floret_scene *scene = scene_create(formula_load(spec, &scope, err), &scope, err);
        json_decref(spec);
        return scene;
    }
    if (!strchr(name, '.') && name[0] != '/' && !is_readable(name)) {
        floret_find_name(name, builtin_scene_names, "scene", err);
        return NULL;
    }
    char *string = path_names_picture(name) ? png_read_scene(name, SCENE_MAX_BYTES, err)
                                            : file_read_text(name, SCENE_MAX_BYTES, err);
    floret_scene *scene = string ? scene_parse(string, &scope, err) : NULL;
    if (scene && path_names_picture(name)) hold_pictured_camera(scene, string);
    free(string);
    return scene;
}

floret_scene *floret_scene_load(const char *name, floret_error *err)
{
    return floret_scene_open(name, NULL, err);
}

char *floret_picture_scene_text(const char *path, floret_error *err)
{
    return png_read_scene(path, SCENE_MAX_BYTES, err);
}
