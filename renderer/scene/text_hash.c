/* A hash of a scene's text that depends only on its meaning. Files keep this hash, so the result
 * for a given scene must never change. */
#include "base/error.h"
#include "formula/scope.h"
#include "scene/default_keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_string(const char *string, uint64_t seed)
{
    return XXH3_64bits_withSeed(string, strlen(string), seed);
}

static uint64_t hash_json(json_t *json)
{
    uint64_t contents = 0;
    json_t *item;
    if (json_is_object(json)) {
        /* A sum does not depend on the order of the members. */
        const char *name;
        json_object_foreach(json, name, item)
        {
            contents += hash_string(name, hash_json(item));
        }
        return hash_string("object", contents);
    }
    if (json_is_array(json)) {
        size_t index;
        json_array_foreach(json, index, item)
        {
            contents = hash_string("item", 3 * contents + hash_json(item));
        }
        return hash_string("array", contents);
    }
    if (json_is_number(json)) {
        double number = json_number_value(json);
        memcpy(&contents, &number, sizeof number);
        return hash_string("number", contents);
    }
    if (json_is_string(json)) return hash_string("string", hash_string(json_string_value(json), 0));
    return hash_string(json_is_true(json) ? "true" : "false", 0);
}

static void remove_default_eases(json_t *keyframes)
{
    size_t index;
    json_t *keyframe;
    json_array_foreach(keyframes, index, keyframe)
    {
        const char *ease = json_string_value(json_object_get(keyframe, "ease"));
        if (ease && strcmp(ease, "smooth") == 0) json_object_del(keyframe, "ease");
    }
}

/* Release 0.1 gave an image's name without its folders. The image itself has a hash of its own. */
static void remove_image_folders(json_t *root)
{
    json_t *sky = json_object_get(root, "sky");
    const char *name = json_string_value(json_object_get(sky, "environment"));
    if (!name) return;
    json_object_set_new(sky, "environment", json_string(reference_file_part(name)));
}

bool floret_scene_text_hash(const char *scene_text, uint64_t *hash, floret_error *err)
{
    json_error_t problem;
    json_t *root = json_loads(scene_text, JSON_DECODE_INT_AS_REAL, &problem);
    if (!root) return REFUSE(err, "line %d of the scene's text: %s", problem.line, problem.text);
    json_object_del(root, "$schema");
    json_object_del(json_object_get(root, "settings"), "region");
    remove_image_folders(root);
    remove_default_eases(json_object_get(json_object_get(root, "animation"), "keys"));
    remove_default_keys(root);
    *hash = hash_json(root);
    json_decref(root);
    return true;
}
