#include "render/checkpoint_identity.h"

#include "platform/file.h"
#include "scene/default_keys.h"

#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

/* Without `all_keyframes`, the identity has only the keyframes that bear on this frame. */
static json_t *make_identity(const checkpoint *c, bool all_keyframes, floret_error *err)
{
    char *string = all_keyframes ? floret_scene_text(c->scene, c->settings, err)
                                 : floret_scene_frame_text(c->scene, c->settings, err);
    if (!string) return NULL;
    json_t *scene = json_loads(string, JSON_DECODE_INT_AS_REAL, NULL);
    free(string);
    char images[17];
    snprintf(images, sizeof images, "%016" PRIx64, floret_scene_image_hash(c->scene));
    json_t *identity =
        json_pack("{so sf ss}", "scene", scene, "layers", (double)c->layers, "images", images);
    if (!identity) (void)OUT_OF_MEMORY(err);
    char shaders[34];
    snprintf(shaders, sizeof shaders, "%016" PRIx64 " %016" PRIx64,
             floret_shader_hash(c->settings->schedule), floret_shader_hash(c->settings->march));
    if (c->settings->schedule || c->settings->march)
        json_object_set_new(identity, "shaders", json_string(shaders));
    return identity;
}

/* Release 0.1 stored every keyframe, the environment's name without its folders, and a CRC of its
 * tables in place of a hash of its file. */
static json_t *make_identity_0_1(const checkpoint *c, floret_error *err)
{
    json_t *identity = make_identity(c, true, err);
    if (!identity) return NULL;
    const environment *sky = c->scene->environment;
    uLong crc =
        sky ? crc32_z(0, (const Bytef *)sky->words, sky->word_count * sizeof *sky->words) : 0;
    json_object_del(identity, "images");
    json_object_set_new(identity, "environment", json_real((double)crc));
    json_t *scene = json_object_get(identity, "scene");
    json_object_set_new(json_object_get(scene, "sky"), "environment",
                        json_string(path_file_part(c->scene->values[KEY_ENVIRONMENT].text)));
    /* That release also paused the whole animation where this one holds single keys. That gives the
     * same picture, unless the shutter or the meter looks at other moments. */
    json_t *animation_keys = json_object_get(scene, "animation");
    bool shows_one_moment =
        scene_number(c->scene, KEY_SHUTTER) == 0 && scene_number(c->scene, KEY_AUTO_EXPOSURE) == 0;
    if (shows_one_moment && json_object_del(animation_keys, "held") == 0)
        json_object_set_new(animation_keys, "paused", json_true());
    return identity;
}

/* Whether `whole` has every member of `part` with the same value. Objects that lie `depth` levels
 * down must be equal. */
static bool is_part_of(json_t *part, json_t *whole, int depth)
{
    if (!json_is_object(part) || depth == 0) return json_equal(part, whole);
    const char *name;
    json_t *value;
    json_object_foreach(part, name, value)
    {
        if (!is_part_of(value, json_object_get(whole, name), depth - 1)) return false;
    }
    return true;
}

/* Removes from our identity what a checkpoint of the same picture may lack, because an earlier
 * release wrote it: the keys and parameters that have their default, and what changes no pixel. */
static void remove_optional_members(json_t *identity, const floret_scene *scene)
{
    json_t *root = json_object_get(identity, "scene");
    remove_default_keys(root);
    for (size_t i = 0; i < scene->formula->parameter_count; i++) {
        const parameter *p = &scene->formula->parameters[i];
        if (values_equal(&p->key, scene_parameter(scene, i), &p->initial))
            json_object_del(json_object_get(root, "params"), p->key.name + strlen("params."));
    }
    json_object_del(root, "description");
    json_object_del(root, "presets");
}

/* Removes from our identity the keys that a later release has added to a list's items. A list is
 * compared as a whole, so a key is removed only if it has its default and the stored item lacks
 * it. */
static void remove_newer_item_keys(const json_t *stored, json_t *ours, const floret_scene *scene,
                                   floret_list list)
{
    const json_t *stored_items =
        json_object_get(json_object_get(stored, "scene"), floret_list_name(list));
    json_t *our_items = json_object_get(json_object_get(ours, "scene"), floret_list_name(list));
    for (size_t i = 0; i < scene_item_count(scene, list); i++) {
        char prefix[ITEM_PREFIX_SIZE];
        size_t length = item_prefix(scene->lists, list, i, prefix);
        for (int key = 0; key < item_key_count(scene->lists, list, i); key++) {
            const char *name =
                scene_key_at(scene, scene_item_key(scene, list, i) + key)->name + length;
            if (!json_object_get(json_array_get(stored_items, i), name) &&
                item_has_default(scene, list, i, key))
                json_object_del(json_array_get(our_items, i), name);
        }
    }
}

/* Whether two identities are of the same picture. They must agree in all that is stored, and in all
 * else that bears on the picture. This changes `ours`. */
static bool agrees(json_t *stored, json_t *ours, const floret_scene *scene)
{
    enum { KEY_DEPTH = 3 }; /* as in scene.film.exposure */
    for (floret_list list = 0; list < LIST_COUNT; list++)
        remove_newer_item_keys(stored, ours, scene, list);
    if (!is_part_of(stored, ours, KEY_DEPTH)) return false;
    remove_optional_members(ours, scene);
    return is_part_of(ours, stored, KEY_DEPTH);
}

json_t *checkpoint_identity(const checkpoint *c, floret_error *err)
{
    return make_identity(c, false, err);
}

bool checkpoint_check_identity(const checkpoint *c, json_t *stored, floret_error *err)
{
    json_t *ours = json_object_get(stored, "images") ? make_identity(c, false, err)
                                                     : make_identity_0_1(c, err);
    if (!ours) return false;
    bool is_same = agrees(stored, ours, c->scene);
    json_decref(ours);
    if (is_same) return true;
    return REFUSE(err,
                  "%s is the checkpoint of another scene, or of other images, settings or outputs; "
                  "delete it, or leave out --resume to start again",
                  c->path);
}
