#include "scene/saved_images.h"

#include "platform/file.h"
#include "platform/os.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* How many of "sky.hdr", "sky-2.hdr", "sky-3.hdr" and so on are tried. */
enum { MAX_NAMES_TRIED = 1000 };

/* Whether the file's bytes have this hash. They also go to `copy`, if it is given. */
static bool holds_image(const char *path, uint64_t file_hash, FILE *copy)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    XXH3_state_t hash;
    XXH3_INITSTATE(&hash);
    XXH3_64bits_reset(&hash);
    char chunk[16384];
    size_t length;
    do {
        length = fread(chunk, 1, sizeof chunk, stream);
        XXH3_64bits_update(&hash, chunk, length);
        if (copy) fwrite(chunk, 1, length, copy);
    } while (length == sizeof chunk);
    fclose(stream);
    return XXH3_64bits_digest(&hash) == file_hash;
}

static const char *fallback_name(const char *file, bool is_environment)
{
    if (is_environment)
        return ends_with_ignoring_case(file, ".exr") ? "environment.exr" : "environment.hdr";
    return ends_with_ignoring_case(file, ".png") ? "texture.png" : "texture.jpg";
}

/* The path of the copy with this number, counted from 1, for the caller to free. */
static char *numbered_path(const char *scene_path, const char *original, bool is_environment,
                           int number)
{
    const char *file = path_file_part(original);
    /* A scene file must be UTF-8, and in its names a backslash separates folders. */
    if (!name_is_utf8(file) || strchr(file, '\\')) file = fallback_name(file, is_environment);
    const char *ending = strrchr(file, '.');
    if (!ending) ending = file + strlen(file);
    text name = {0};
    text_append(&name, file, (size_t)(ending - file));
    if (number > 1) text_printf(&name, "-%d", number);
    text_add(&name, ending);
    char *path = name.failed ? NULL : path_beside(scene_path, text_string(&name));
    text_free(&name);
    return path;
}

static bool exists(const char *path)
{
    char *real = os_real_path(path);
    bool found = real != NULL;
    free(real);
    return found;
}

static const char *kind_of_image(int key)
{
    return key == KEY_ENVIRONMENT ? "environment image" : "texture";
}

static const image_copy *planned_at(const saved_images *images, const char *path)
{
    for (size_t i = 0; i < images->copies.count; i++)
        if (equal_ignoring_case(images->copies.items[i].path, path))
            return &images->copies.items[i];
    return NULL;
}

/* Returns the first numbered name that is free, or that has the same image already, for the caller
 * to free. */
static char *plan_copy(saved_images *images, const floret_scene *scene, int key,
                       const char *scene_path, floret_error *err)
{
    const char *original = scene->values[key].text;
    uint64_t hash = scene_image_hash_at(scene, key);
    for (int number = 1; number <= MAX_NAMES_TRIED; number++) {
        char *path = numbered_path(scene_path, original, key == KEY_ENVIRONMENT, number),
             *name = NULL;
        if (!path) break;
        bool is_plain_file = os_match_file(path);
        const image_copy *planned = planned_at(images, path);
        if (!planned && !exists(path) && strcmp(path, scene_path) != 0) {
            ARRAY_PUSH(&images->copies, (image_copy){.key = key, .path = path});
            if (!images->copies.failed) return duplicate(path_file_part(path), err);
        } else if (planned && scene_image_hash_at(scene, planned->key) == hash) {
            name = duplicate(path_file_part(planned->path), NULL);
        } else if (is_plain_file && !path_is_same(path, scene_path) &&
                   holds_image(path, hash, NULL)) {
            name = scope_name_for(scene_path, path, path_file_part(path));
        }
        free(path);
        if (name) return name;
    }
    error_set(err, FLORET_BAD_INPUT,
              "cannot copy %s beside the scene: its name and %d numbered ones are taken", original,
              MAX_NAMES_TRIED - 1);
    return NULL;
}

static bool plan_image(saved_images *images, const floret_scene *scene, int key,
                       const char *scene_path, bool anywhere, floret_error *err)
{
    const char *original = scene->values[key].text;
    if (path_is_same(original, scene_path))
        return REFUSE(err, "it is the scene's %s; choose another name", kind_of_image(key));
    const char *reference = json_string_value(scene->attachments[key].text);
    char *name =
        anywhere ? os_real_path(original) : scope_name_for(scene_path, original, reference);
    if (!name) name = plan_copy(images, scene, key, scene_path, err);
    if (!name) return false;
    json_object_set_new(images->names, scene_key_at(scene, key)->name, json_string(name));

    /* The scene that is opened again keeps the image's whole path as a key's value. */
    char *path = path_beside(scene_path, name);
    free(name);
    if (!path) return OUT_OF_MEMORY(err);
    size_t length = strlen(path);
    free(path);
    if (length < FLORET_VALUE_TEXT_SIZE) return true;
    return REFUSE(err, "the path of its %s would have %zu bytes; the limit is %d",
                  kind_of_image(key), length, FLORET_VALUE_TEXT_SIZE - 1);
}

bool saved_images_plan(saved_images *images, const floret_scene *scene, const char *scene_path,
                       bool anywhere, floret_error *err)
{
    images->names = json_object();
    for (int i = 0; i < scene_key_count(scene); i++)
        if (scene_image_hash_at(scene, i) &&
            !plan_image(images, scene, i, scene_path, anywhere, err))
            return false;
    return true;
}

/* Creates an empty file, and fails if anything has taken the name since it was chosen. */
static bool claim_name(const char *path, floret_error *err)
{
    FILE *stream = fopen(path, "wbx");
    if (!stream) return file_write_failed(path, err);
    fclose(stream);
    return true;
}

static bool make_copy(image_copy *copy, const floret_scene *scene, floret_error *err)
{
    const char *original = scene->values[copy->key].text;
    floret_file *file = floret_file_create(copy->path, err);
    bool ok = file != NULL;
    if (ok &&
        !holds_image(original, scene_image_hash_at(scene, copy->key), floret_file_stream(file)))
        ok = REFUSE(err, "its %s %s has changed or gone since it was read; set %s again",
                    kind_of_image(copy->key), original, scene_key_at(scene, copy->key)->name);
    if (ok) ok = floret_file_close(file, err);
    if (ok) ok = claim_name(copy->path, err);
    copy->is_made = ok;
    if (ok) ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}

bool saved_images_copy(saved_images *images, const floret_scene *scene, floret_error *err)
{
    for (size_t i = 0; i < images->copies.count; i++)
        if (!make_copy(&images->copies.items[i], scene, err)) return false;
    return true;
}

void saved_images_free(saved_images *images, bool keeps_copies)
{
    for (size_t i = 0; i < images->copies.count; i++) {
        image_copy *copy = &images->copies.items[i];
        if (copy->is_made && !keeps_copies) remove(copy->path);
        free(copy->path);
    }
    ARRAY_FREE(&images->copies);
    json_decref(images->names);
    images->names = NULL;
}
