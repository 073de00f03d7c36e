#include "scene/assign.h"

#include "scene/create.h"
#include "scene/formula_edit.h"
#include "schema/gradient.h"
#include "schema/palette.h"

#include <stdlib.h>

/* Returns the path of the file that the first `length` bytes of `name` refer to, for the caller to
 * free. A picture is often moved away from its scene's folders, so its files are also sought by the
 * last part of their names alone. */
static char *find_file(const char *name, size_t length, const file_scope *scope, floret_error *err)
{
    if (!scope) {
        error_set(err, FLORET_BAD_INPUT, "only the scene itself can name a file");
        return NULL;
    }
    char *file = duplicate(name, err);
    if (file) file[length] = '\0';
    if (!file || !file[0] || scope->skips_images || strcmp(name, scope->path) == 0) return file;
    char *path = scope_find(scope, scope->path, file, err);
    if (!path && scope->is_picture) {
        path = scope_find(scope, scope->path, path_file_part(file), err);
        if (!path) error_prefix(err, "the picture names \"%.300s\" but does not hold it", name);
    }
    free(file);
    return path;
}

/* Takes over the references in `added`. */
static void attach(floret_scene *scene, int index, key_attachment added)
{
    key_attachment *a = &scene->attachments[index];
    texture_release(&a->texture);
    json_decref(a->text);
    *a = added;
}

static bool assign_image(floret_scene *scene, int index, const char *name, const file_scope *scope,
                         floret_error *err)
{
    char *path = find_file(name, strlen(name), scope, err);
    if (!path) return false;
    environment *sky = NULL;
    texture *image = NULL;
    bool reads = path[0] && !scope->skips_images;
    if (reads && index == KEY_ENVIRONMENT) sky = environment_load(path, err);
    if (reads && index != KEY_ENVIRONMENT) image = texture_load(path, err);
    bool ok = (!reads || sky || image) &&
              value_from_text(scene_key_at(scene, index), path, &scene->values[index], err);
    if (ok)
        attach(
            scene, index,
            (key_attachment){.texture = texture_retain(image), .text = json_string_nocheck(name)});
    if (ok && index == KEY_ENVIRONMENT) {
        environment_release(&scene->environment);
        scene->environment = environment_retain(sky);
    }
    if (ok) scene_list_left_out(scene);
    environment_release(&sky);
    texture_release(&image);
    free(path);
    return ok;
}

/* Stores a gradient's text. One that is too long for a key_value is attached to the key, and the
 * value gets a resampled copy with fewer stops. */
static bool store_gradient(floret_scene *scene, int index, const char *string, floret_error *err)
{
    const floret_key *key = scene_key_at(scene, index);
    key_value *value = &scene->values[index];
    if (strlen(string) < sizeof value->text) {
        /* Setting the resampled copy that floret_scene_get gave must not lose the whole text. */
        if (strcmp(string, value->text) == 0) return true;
        if (!value_from_text(key, string, value, err)) return false;
        attach(scene, index, (key_attachment){0});
        return true;
    }
    floret_stops whole, resampled;
    if (!gradient_parse(string, &whole, err)) return false;
    json_t *kept = json_string_nocheck(string);
    text brief = {0};
    gradient_resample(&whole, FLORET_MAX_GRADIENT_COLOURS, &resampled);
    gradient_write(&resampled, &brief);
    bool ok =
        kept && !brief.failed ? value_from_text(key, brief.data, value, err) : OUT_OF_MEMORY(err);
    if (ok) attach(scene, index, (key_attachment){.text = json_incref(kept)});
    json_decref(kept);
    text_free(&brief);
    return ok;
}

static bool store_stops(floret_scene *scene, int index, const floret_stops *stops,
                        floret_error *err)
{
    text written = {0};
    gradient_write(stops, &written);
    char *string = text_take(&written, err);
    bool ok = string && store_gradient(scene, index, string, err);
    free(string);
    return ok;
}

/* A palette's colours are copied in, so the scene does not depend on its file afterwards. */
static bool assign_gradient(floret_scene *scene, int index, const char *string,
                            const file_scope *scope, floret_error *err)
{
    size_t length = palette_file_length(string);
    if (length == 0) return store_gradient(scene, index, string, err);
    char *path = find_file(string, length, scope, err);
    floret_stops stops;
    bool ok = path && palette_read(path, string + length + (string[length] == '#'), &stops, err);
    free(path);
    return ok && store_stops(scene, index, &stops, err);
}

/* Puts the key's name before the error's message, and returns false. */
static bool name_the_key(const floret_scene *scene, int index, floret_error *err)
{
    error_prefix(err, "%s", scene_key_at(scene, index)->name);
    return false;
}

bool scene_assign_text(floret_scene *scene, int index, const char *string, const file_scope *scope,
                       floret_error *err)
{
    const floret_key *key = scene_key_at(scene, index);
    bool ok;
    if (key->type == FLORET_TYPE_FILE)
        ok = assign_image(scene, index, string, scope, err);
    else if (key->type == FLORET_TYPE_GRADIENT)
        ok = assign_gradient(scene, index, string, scope, err);
    else
        ok = value_from_text(key, string, &scene->values[index], err);
    return ok || name_the_key(scene, index, err);
}

bool scene_assign_json(floret_scene *scene, int index, const json_t *json, const file_scope *scope,
                       floret_error *err)
{
    const floret_key *key = scene_key_at(scene, index);
    text string = {0};
    if (!value_json_is_text(key, json, &string))
        return value_from_json(key, json, &scene->values[index], err) ||
               name_the_key(scene, index, err);
    bool ok = string.failed ? OUT_OF_MEMORY(err)
                            : scene_assign_text(scene, index, text_string(&string), scope, err);
    text_free(&string);
    return ok;
}

const char *scene_gradient_text(const floret_scene *scene, int index)
{
    const json_t *whole = scene->attachments[index].text;
    return whole ? json_string_value(whole) : scene->values[index].text;
}

/* ---- The public functions ---- */

static void note_callers_change(floret_scene *scene, int index)
{
    if (index < KEY_COUNT) scene->was_set[index] = true;
    scene_note_change(scene, index);
}

bool floret_scene_set(floret_scene *scene, const char *key, const char *value, floret_error *err)
{
    size_t object;
    if (names_formula(scene, key, &object)) return scene_set_formula(scene, object, value, err);
    int index = scene_find_key(scene, key, err);
    if (index < 0 || !scene_assign_text(scene, index, value, &(file_scope){.path = value}, err))
        return false;
    note_callers_change(scene, index);
    return true;
}

bool floret_scene_set_numbers(floret_scene *scene, const char *key, const double *numbers,
                              size_t count, floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index < 0) return false;
    if (!value_from_numbers(scene_key_at(scene, index), numbers, count, &scene->values[index], err))
        return name_the_key(scene, index, err);
    note_callers_change(scene, index);
    return true;
}

bool floret_scene_copy_value(floret_scene *scene, const char *key, const floret_scene *from,
                             floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    int from_index = index < 0 ? -1 : scene_find_key(from, key, err);
    if (from_index < 0) return false;
    floret_type type = scene_key_at(scene, index)->type;
    if (type != scene_key_at(from, from_index)->type)
        return REFUSE(err, "%s has another type in the other scene", key);
    if (type == FLORET_TYPE_FILE || type == FLORET_TYPE_GRADIENT) {
        scene_copy_value(scene, index, from, from_index);
        if (index == KEY_ENVIRONMENT) {
            environment *sky = environment_retain(from->environment);
            environment_release(&scene->environment);
            scene->environment = sky;
        }
        scene_list_left_out(scene);
        return true;
    }
    /* As text, a value is checked against this scene's limits, and a material goes by its name. */
    char value[FLORET_VALUE_TEXT_SIZE];
    value_to_text(scene_key_at(from, from_index), &from->values[from_index], value);
    return floret_scene_set(scene, key, value, err);
}

bool floret_scene_reset(floret_scene *scene, const char *key, floret_error *err)
{
    floret_scene *defaults = scene_create_defaults(scene, scene->path, err);
    bool ok = defaults && floret_scene_copy_value(scene, key, defaults, err);
    floret_scene_destroy(&defaults);
    return ok;
}

bool floret_scene_get(const floret_scene *scene, const char *key,
                      char value[FLORET_VALUE_TEXT_SIZE], floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index >= 0) value_to_text(scene_key_at(scene, index), &scene->values[index], value);
    return index >= 0;
}

bool floret_scene_get_numbers(const floret_scene *scene, const char *key, double numbers[4],
                              floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index >= 0) memcpy(numbers, scene->values[index].numbers, sizeof(double[4]));
    return index >= 0;
}

static int find_gradient(const floret_scene *scene, const char *key, floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index < 0 || scene_key_at(scene, index)->type == FLORET_TYPE_GRADIENT) return index;
    error_set(err, FLORET_BAD_INPUT, "%s is not a gradient", key);
    return -1;
}

bool floret_scene_get_stops(const floret_scene *scene, const char *key, floret_stops *result,
                            floret_error *err)
{
    int index = find_gradient(scene, key, err);
    return index >= 0 && gradient_parse(scene_gradient_text(scene, index), result, err);
}

bool floret_scene_set_stops(floret_scene *scene, const char *key, const floret_stops *stops,
                            floret_error *err)
{
    int index = find_gradient(scene, key, err);
    if (index < 0) return false;
    bool ok = gradient_check(stops, err);
    if (ok) ok = store_stops(scene, index, stops, err);
    return ok || name_the_key(scene, index, err);
}
