#include "scene/serialise.h"

#include "formula/hybrid.h"
#include "platform/os.h"
#include "scene/assign.h"
#include "scene/load.h"
#include "scene/version.h"
#include "schema/json_text.h"
#include "schema/settings.h"

#include <stdlib.h>

/* Returns a new JSON string by which the new file can name `path`, or NULL if it cannot. */
static json_t *refer_to(const serialiser *s, const char *path, const char *preferred)
{
    if (!s->path) return NULL;
    char *name = s->anywhere ? os_real_path(path) : scope_name_for(s->path, path, preferred);
    json_t *json = name ? json_string(name) : NULL; /* NULL unless it is UTF-8 */
    free(name);
    return json;
}

bool serialiser_refers_to(const serialiser *s, const source_unit *unit)
{
    bool is_reached = unit->origin == ORIGIN_FILE;
    for (size_t i = 0; is_reached && source_file(&unit->source, i); i++) {
        json_t *name = refer_to(s, source_file(&unit->source, i), NULL);
        is_reached = name != NULL;
        json_decref(name);
    }
    return is_reached;
}

static json_t *source_unit_json(const serialiser *s, const formula *f, const source_unit *unit)
{
    if (unit->origin == ORIGIN_BUILTIN || unit->origin == ORIGIN_INSTALLED)
        return json_string(unit->name);
    if (serialiser_refers_to(s, unit)) return refer_to(s, unit->name, unit->reference);
    json_t *name = json_string(path_file_part(unit->name));
    return json_pack("{so ss}", "name", name ? name : json_string(f->dialect->fallback_name),
                     "source", text_string(&unit->source.text));
}

static json_t *formula_json(const serialiser *s, const formula *f)
{
    if (f->reading) {
        json_t *spec = json_pack("{so}", "shadertoy", source_unit_json(s, f, &f->own));
        json_object_update_new(spec, json_deep_copy(f->reading));
        return spec;
    }
    if (!f->is_hybrid) return source_unit_json(s, f, &f->own);
    json_t *steps = json_array();
    for (size_t i = 0; i < f->step_count; i++)
        json_array_append_new(steps,
                              json_pack("{so}", "step", source_unit_json(s, f, &f->steps[i])));
    return f->is_sequence ? json_pack("{so}", "sequence", steps) : steps;
}

/* Returns the member of `root` that the first `length` bytes of `name` spell, and adds it if it is
 * missing. */
static json_t *group_in(json_t *root, const char *name, size_t length)
{
    if (!json_object_getn(root, name, length))
        json_object_setn_new(root, name, length, json_object());
    return json_object_getn(root, name, length);
}

static bool is_left_out(const serialiser *s, int index)
{
    const floret_scene *scene = s->scene;
    if (index == KEY_CAMERA_EYE || index == KEY_CAMERA_TARGET) return scene->needs_framing;
    if (key_is_newer(scene, index) && !value_needs_version_2(scene, index)) return true;
    /* An image's value is a path, which says nothing of how the new file would find it. */
    if (scene_image_hash_at(scene, index)) return false;
    /* A long gradient's value is only a resampled copy, so comparing values says nothing. */
    if (scene->attachments[index].text && scene->values[index].text[0]) return false;
    return s->defaults && values_equal(scene_key_at(scene, index), &scene->values[index],
                                       &s->defaults->values[index]);
}

static json_t *value_json(const serialiser *s, int index)
{
    const floret_key *key = scene_key_at(s->scene, index);
    if (key->type == FLORET_TYPE_GRADIENT) return json_string(scene_gradient_text(s->scene, index));
    if (scene_image_hash_at(s->scene, index))
        return json_incref(json_object_get(s->image_names, key->name));
    return value_to_json(key, &s->scene->values[index]);
}

/* Writes a key's value under `name` into the scene's JSON, or into one of its items. */
static bool put_key(const serialiser *s, json_t *parent, int index, const char *name)
{
    json_t *json = value_json(s, index);
    const json_t *steps = hybrid_steps_in(json_object_get(parent, "formula"));
    size_t step;
    const char *own = steps ? hybrid_split_key(name, &step) : NULL;
    const char *dot = strchr(name, '.');
    if (own && strcmp(own, "step") != 0)
        return json_object_set_new(json_array_get(steps, step), own, json) == 0;
    if (!dot) return json_object_set_new(parent, name, json) == 0;
    return json_object_set_new(group_in(parent, name, (size_t)(dot - name)), dot + 1, json) == 0;
}

static bool put_item(const serialiser *s, json_t *root, floret_list list, size_t index)
{
    const floret_scene *scene = s->scene,
                       *formula_scene = scene->lists->of[list].items[index].formula_scene;
    const char *list_name = floret_list_name(list);
    if (index == 0) json_object_set_new(root, list_name, json_array());
    json_t *item = json_pack("{ss}", "name", floret_scene_item(scene, list, index));
    bool ok = json_array_append_new(json_object_get(root, list_name), item) == 0;
    if (ok && formula_scene)
        ok = json_object_set_new(item, "formula", formula_json(s, formula_scene->formula)) == 0;

    /* If the formula's text is copied in, the defaults that its file's presets gave are lost. */
    bool keeps_defaults = !formula_scene || !formula_scene->imported.document ||
                          serialiser_refers_to(s, &formula_scene->formula->own);
    char prefix[ITEM_PREFIX_SIZE];
    size_t length = item_prefix(scene->lists, list, index, prefix);
    int first = scene_item_key(scene, list, index);
    for (int i = first; ok && i < first + item_key_count(scene->lists, list, index); i++)
        if (!keeps_defaults || !is_left_out(s, i))
            ok = put_key(s, item, i, scene_key_at(scene, i)->name + length);
    return ok;
}

static bool put_animation(const serialiser *s, json_t *group)
{
    const floret_scene *scene = s->scene;
    json_t *held = json_array();
    for (int i = 0; i < scene_key_count(scene); i++)
        if (scene->is_held[i] && animation_track(scene->animation, i))
            json_array_append_new(held, json_string(scene_key_at(scene, i)->name));
    int status = 0;
    if (json_array_size(held) > 0)
        status |= s->pauses ? json_object_set(group, "paused", json_true())
                            : json_object_set(group, "held", held);
    json_decref(held);
    if (s->excerpt || scene->is_excerpt) status |= json_object_set(group, "excerpt", json_true());
    if (s->excerpt)
        status |= json_object_set(group, "keys", s->excerpt);
    else if (scene->animation)
        status |= json_object_set(group, "keys", scene->animation->keyframes);
    else
        status |= json_object_set_new(group, "keys", json_array());
    return status == 0;
}

json_t *settings_to_json(const floret_settings *settings)
{
    floret_settings s;
    copy_sized(&s, sizeof s, settings);
    bool is_part = s.region.width && (s.region.width != s.width || s.region.height != s.height);
    const struct {
        const char *name;
        bool is_set;
    } kept[] = {{"size", s.width != 0},
                {"region", is_part},
                {"path", true},
                {"shortcuts", s.shortcuts != 0},
                {"precision", true},
                {"block", s.block != 0 && s.block != DEFAULT_BLOCK},
                {"relaxation", s.relaxation != 0}};
    json_t *json = json_object();
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        char value[FLORET_VALUE_TEXT_SIZE];
        if (kept[i].is_set && floret_settings_get(&s, kept[i].name, value, NULL))
            json_object_set_new(json, kept[i].name, json_string(value));
    }
    return json;
}

char *scene_serialise(const serialiser *s, floret_error *err)
{
    const floret_scene *scene = s->scene, *defaults = s->defaults;
    json_t *root =
        json_pack("{sO* si ss*}", "$schema", s->schema, "version", scene_format_version(scene),
                  "description", scene->description[0] ? scene->description : NULL);
    bool ok = root != NULL;
    if (ok && !scene->lists->field)
        ok = json_object_set_new(root, "formula", formula_json(s, scene->formula)) == 0;
    for (floret_list list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; ok && i < scene_item_count(scene, list); i++)
            ok = put_item(s, root, list, i);
    for (int i = 0; ok && i < scene_first_list_key(scene); i++) { /* the parameters first */
        int index = (i + KEY_COUNT) % scene_first_list_key(scene);
        if (!is_left_out(s, index)) ok = put_key(s, root, index, scene_key_at(scene, index)->name);
    }
    if (ok && (scene->animation || (defaults && defaults->animation)))
        ok = put_animation(s, group_in(root, "animation", strlen("animation")));
    if (ok && json_object_size(scene->presets) &&
        !(defaults && json_equal(scene->presets, defaults->presets)))
        ok = json_object_set(root, "presets", scene->presets) == 0;
    if (ok && s->settings) ok = json_object_set(root, "settings", s->settings) == 0;
    char *string = ok ? json_text_format(root, SCENE_MAX_BYTES, err) : NULL;
    if (!ok)
        error_set(err, FLORET_FAILED, "the scene has a path that is not UTF-8, or memory ran out");
    json_decref(root);
    return string;
}
