#include "scene/document.h"

#include "scene/key_set.h"
#include "scene/list_json.h"
#include "scene/presets.h"

static bool adopt_settings(floret_scene *scene, json_t *settings, floret_error *err)
{
    const char *name, *form = "settings: expected strings, as in \"size\": \"800x600\"";
    if (settings && !json_is_object(settings)) return REFUSE(err, "%s", form);
    floret_settings adopted = scene->settings;
    json_t *value;
    json_object_foreach(settings, name, value)
    {
        if (!json_is_string(value)) return REFUSE(err, "%s", form);
        if (!floret_settings_set(&adopted, name, json_string_value(value), err)) return false;
    }
    scene_set_settings(scene, &adopted);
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

/* Moves a member that is not a key from `flat` to `taken`, which keeps it alive. Returns the
 * member, or NULL if it is not there. */
static json_t *take_member(json_t *flat, const char *name, json_t *taken)
{
    json_object_set(taken, name, json_object_get(flat, name));
    json_object_del(flat, name);
    return json_object_get(taken, name);
}

/* Setting a key that has keyframes normally holds it at that value. A file's own values must not
 * freeze the keyframes that its formula brings, so those are hidden meanwhile. */
static bool apply_own_values(floret_scene *scene, json_t *flat, const file_scope *scope,
                             floret_error *err)
{
    animation *inherited = scene->animation;
    scene->animation = NULL;
    bool ok = key_set_apply(scene, flat, scope, err);
    scene->animation = inherited;
    return ok;
}

bool document_apply(floret_scene *scene, json_t *root, const file_scope *scope, floret_error *err)
{
    static const char *const not_keys[] = {"version", "formula",   "description",
                                           "presets", "settings",  "$schema",
                                           "objects", "materials", "lights"};
    json_t *members = json_copy(root), *taken = json_object();
    for (size_t i = 0; i < COUNT_OF(not_keys); i++)
        json_object_del(members, not_keys[i]);
    json_t *flat = key_set_flatten(members, err);
    json_t *keyframes = take_member(flat, "animation.keys", taken);
    const json_t *held = take_member(flat, "animation.held", taken);
    const json_t *excerpt = take_member(flat, "animation.excerpt", taken);
    bool ok = flat != NULL;
    if (ok && !scene->lists->field)
        ok = key_set_add_steps(flat, "", json_object_get(root, "formula"), err);
    if (ok) ok = lists_add_values(flat, scene->lists, root, err);
    if (ok) ok = apply_own_values(scene, flat, scope, err);
    if (ok && keyframes) ok = animation_replace(scene, keyframes, err);
    if (ok) ok = adopt_held_keys(scene, held, err);
    if (ok) ok = adopt_excerpt(scene, excerpt, err);
    if (ok) ok = presets_add(scene, json_object_get(root, "presets"), err);
    if (ok) ok = adopt_settings(scene, json_object_get(root, "settings"), err);
    if (ok) scene_list_left_out(scene);
    if (ok && scene_number(scene, KEY_PAUSED) == 0)
        animation_seek(scene, scene_number(scene, KEY_TIME));
    json_decref(taken);
    json_decref(flat);
    json_decref(members);
    return ok;
}
