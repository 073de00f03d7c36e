#include "scene/saved_image.h"

#include "platform/file.h"
#include "platform/os.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* How many of "sky.hdr", "sky-2.hdr", "sky-3.hdr" and so on are tried. */
enum { MAX_NAMES_TRIED = 1000 };

/* Whether the file holds the bytes that the scene loaded. They also go to `copy`, if it is given.
 */
static bool holds_image(const char *path, const floret_scene *scene, FILE *copy)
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
    return XXH3_64bits_digest(&hash) == floret_scene_image_hash(scene);
}

/* The path of the copy with this number, counted from 1, for the caller to free. */
static char *numbered_path(const char *scene_path, const char *original, int number)
{
    const char *file = path_file_part(original);
    json_t *utf8 = json_string(file);
    /* A scene is UTF-8, and takes a backslash for the end of a folder's name. */
    if (!utf8 || strchr(file, '\\'))
        file = ends_with_ignoring_case(file, ".exr") ? "environment.exr" : "environment.hdr";
    json_decref(utf8);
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

/* Takes the first numbered name that is free, or that has the same image already. */
static bool plan_copy(saved_image *image, const floret_scene *scene, const char *scene_path,
                      floret_error *err)
{
    const char *original = scene->values[KEY_ENVIRONMENT].text;
    for (int number = 1; number <= MAX_NAMES_TRIED; number++) {
        char *path = numbered_path(scene_path, original, number);
        if (!path) return OUT_OF_MEMORY(err);
        bool is_plain_file = os_match_file(path);
        if (!exists(path) && strcmp(path, scene_path) != 0) {
            image->copy_path = path;
            image->name = duplicate(path_file_part(path), err);
            return image->name != NULL;
        }
        if (is_plain_file && !path_is_same(path, scene_path) && holds_image(path, scene, NULL))
            image->name = scope_name_for(scene_path, path, path_file_part(path));
        free(path);
        if (image->name) return true;
    }
    return REFUSE(err, "cannot copy %s beside the scene: its name and %d numbered ones are taken",
                  original, MAX_NAMES_TRIED - 1);
}

bool saved_image_plan(saved_image *image, const floret_scene *scene, const char *scene_path,
                      bool anywhere, floret_error *err)
{
    if (!scene->environment) {
        image->name = duplicate("", err);
        return image->name != NULL;
    }
    const char *original = scene->values[KEY_ENVIRONMENT].text;
    if (path_is_same(original, scene_path))
        return REFUSE(err, "it is the scene's environment image; choose another name");
    image->name = anywhere ? os_real_path(original)
                           : scope_name_for(scene_path, original, scene->environment_reference);
    if (!image->name && !plan_copy(image, scene, scene_path, err)) return false;

    /* The scene that is opened again keeps the image's whole path as a key's value. */
    char *path = path_beside(scene_path, image->name);
    if (!path) return OUT_OF_MEMORY(err);
    size_t length = strlen(path);
    free(path);
    if (length < FLORET_VALUE_TEXT_SIZE) return true;
    return REFUSE(err, "the path of its environment image would have %zu bytes; the limit is %d",
                  length, FLORET_VALUE_TEXT_SIZE - 1);
}

/* Creates an empty file, and fails if anything has taken the name since it was chosen. */
static bool claim_name(const char *path, floret_error *err)
{
    FILE *stream = fopen(path, "wbx");
    if (!stream) return file_write_failed(path, err);
    fclose(stream);
    return true;
}

bool saved_image_copy(const saved_image *image, const floret_scene *scene, floret_error *err)
{
    if (!image->copy_path) return true;
    const char *original = scene->values[KEY_ENVIRONMENT].text;
    floret_file *file = floret_file_create(image->copy_path, err);
    bool ok = file != NULL;
    if (ok && !holds_image(original, scene, floret_file_stream(file)))
        ok = REFUSE(err,
                    "its environment image %s has changed or gone since it was read; set "
                    "sky.environment again",
                    original);
    if (ok) ok = floret_file_close(file, err);
    if (ok) ok = claim_name(image->copy_path, err);
    if (ok && !floret_file_commit(file, err)) {
        remove(image->copy_path);
        ok = false;
    }
    floret_file_destroy(&file);
    return ok;
}

void saved_image_free(saved_image *image)
{
    free(image->name);
    free(image->copy_path);
    *image = (saved_image){0};
}
