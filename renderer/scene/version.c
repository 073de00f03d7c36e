#include "scene/version.h"

#include "formula/hybrid.h"
#include "scene/assign.h"
#include "scene/create.h"
#include "schema/gradient.h"

bool key_is_newer(const floret_scene *scene, int index)
{
    if (index < KEY_COUNT) return scene_key_is_newer[index];
    const floret_key *key = scene_key_at(scene, index);
    return index >= scene_first_list_key(scene) || key->type == FLORET_TYPE_FILE ||
           hybrid_key_mutes(scene->formula, key->name);
}

static bool is_newer_choice(int index, double choice)
{
    return (index == KEY_PROJECTION && choice >= FL_FISHEYE) ||
           (index == KEY_TONE_MAP && choice >= FL_TONE_TANH) ||
           (index == KEY_COLOUR_SOURCE && choice >= FL_COLOUR_BY_NOISE);
}

static bool is_newer_gradient(const char *string)
{
    floret_stops stops;
    return strchr(string, '@') || !gradient_parse(string, &stops, NULL) ||
           !gradient_is_simple(&stops);
}

bool value_uses_newer_feature(const floret_scene *scene, int index)
{
    const key_value *value = &scene->values[index];
    if (index == KEY_COLOUR_GRADIENT) return is_newer_gradient(scene_gradient_text(scene, index));
    if (!key_is_newer(scene, index)) return is_newer_choice(index, value->numbers[0]);
    if (index >= scene_first_list_key(scene)) return true;
    if (index >= KEY_COUNT && hybrid_key_mutes(scene->formula, scene_key_at(scene, index)->name))
        return value->numbers[0] != 0;
    if (index >= KEY_COUNT)
        return value->text[0] || scene->formula->parameters[index - KEY_COUNT].texture;
    key_value initial = {0};
    value_from_text(&scene_keys[index], scene_key_defaults[index], &initial, NULL);
    return !values_equal(&scene_keys[index], value, &initial);
}

bool value_needs_version_2(const floret_scene *scene, int index)
{
    if (value_uses_newer_feature(scene, index)) return true;
    return index < KEY_COUNT && key_is_newer(scene, index) &&
           formula_gives_default(scene->formula, scene_keys[index].name);
}

static bool track_needs_version_2(const floret_scene *scene, int index)
{
    const key_track *track = animation_track(scene->animation, index);
    for (size_t i = 0; track && i < track->count; i++)
        if (key_is_newer(scene, index) || is_newer_choice(index, track->items[i].numbers[0]) ||
            track->items[i].ease == FLORET_EASE_GENTLE)
            return true;
    return false;
}

static bool preset_needs_version_2(const floret_scene *scene, json_t *preset)
{
    const char *key;
    json_t *json;
    json_object_foreach(preset, key, json)
    {
        int index = scene_find_key(scene, key, NULL);
        key_value value = {0};
        if (key_is_newer(scene, index) ||
            !value_from_json(scene_key_at(scene, index), json, &value, NULL) ||
            is_newer_choice(index, value.numbers[0]) ||
            (index == KEY_COLOUR_GRADIENT && is_newer_gradient(value.text)))
            return true;
    }
    return false;
}

int scene_format_version(const floret_scene *scene)
{
    const formula *f = scene->formula;
    if (hybrid_needs_version_2(f) || f->reading || (f->uses_frames && !f->is_of_version_1))
        return 2;
    for (int i = 0; i < scene_key_count(scene); i++)
        if (value_needs_version_2(scene, i) || track_needs_version_2(scene, i)) return 2;
    const char *name;
    json_t *preset;
    json_object_foreach(scene->presets, name, preset)
    {
        if (preset_needs_version_2(scene, preset)) return 2;
    }
    return 1;
}
