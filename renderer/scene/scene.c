#include "scene/scene.h"

#include "base/error.h"
#include "schema/settings.h"
#include "shadertoy/reading.h"

#include <stdlib.h>

/* Gives the scene new, zeroed arrays for `count` keys. The old ones are not freed. On failure all
 * three are NULL. */
static bool allocate_values(floret_scene *scene, int count, floret_error *err)
{
    scene->values = allocate((size_t)count, sizeof *scene->values, err);
    scene->attachments = allocate((size_t)count, sizeof *scene->attachments, err);
    scene->is_held = allocate((size_t)count, sizeof *scene->is_held, err);
    if (scene->values && scene->attachments && scene->is_held) return true;
    free(scene->values);
    free(scene->attachments);
    free(scene->is_held);
    scene->values = NULL;
    scene->attachments = NULL;
    scene->is_held = NULL;
    return false;
}

void scene_copy_value(floret_scene *to, int to_index, const floret_scene *from, int from_index)
{
    key_attachment *a = &to->attachments[to_index], replaced = *a;
    to->values[to_index] = from->values[from_index];
    a->texture = texture_retain(from->attachments[from_index].texture);
    a->text = json_incref(from->attachments[from_index].text);
    texture_release(&replaced.texture);
    json_decref(replaced.text);
}

/* Takes a reference to each shared part that scene_reshape replaces. */
static void retain_shape(floret_scene *scene)
{
    formula_retain(scene->formula);
    lists_retain(scene->lists);
    json_incref(scene->imported.conventions);
    json_incref(scene->imported.document);
}

/* Releases all that scene_reshape replaces. */
static void release_shape(floret_scene *scene)
{
    for (int i = 0; scene->attachments && i < scene_key_count(scene); i++) {
        texture_release(&scene->attachments[i].texture);
        json_decref(scene->attachments[i].text);
    }
    free(scene->values);
    free(scene->attachments);
    free(scene->is_held);
    formula_release(&scene->formula);
    lists_release(&scene->lists);
    json_decref(scene->imported.conventions);
    json_decref(scene->imported.document);
}

floret_scene *floret_scene_copy(const floret_scene *scene, floret_error *err)
{
    floret_scene *copy = allocate(1, sizeof *copy, err);
    if (!copy) return NULL;
    *copy = *scene;
    retain_shape(copy);
    environment_retain(copy->environment);
    animation_retain(copy->animation);
    json_incref(copy->presets);
    json_incref(copy->preset_names);
    json_incref(copy->file_settings);
    json_incref(copy->schema);
    bool has_values = allocate_values(copy, scene_key_count(scene), err);
    for (int i = 0; has_values && i < scene_key_count(scene); i++) {
        scene_copy_value(copy, i, scene, i);
        copy->is_held[i] = scene->is_held[i];
    }
    copy->path = duplicate(scene->path, err);
    copy->name = duplicate(scene->name, err);
    copy->description = duplicate(scene->description, err);
    if (!has_values || !copy->name || !copy->description || !copy->path)
        floret_scene_destroy(&copy);
    return copy;
}

void floret_scene_destroy(floret_scene **scene)
{
    floret_scene *s = *scene;
    if (!s) return;
    release_shape(s);
    environment_release(&s->environment);
    animation_release(&s->animation);
    json_decref(s->presets);
    json_decref(s->preset_names);
    json_decref(s->file_settings);
    json_decref(s->schema);
    free(s->path);
    free(s->name);
    free(s->description);
    free(s);
    *scene = NULL;
}

void scene_swap(floret_scene *a, floret_scene *b)
{
    floret_scene kept = *a;
    *a = *b;
    *b = kept;
}

bool scene_reshape(floret_scene *scene, const imported_formula *own, scene_lists *lists,
                   floret_error *err)
{
    floret_scene old = *scene;
    scene->formula = lists->field ? lists->field : own->formula;
    scene->imported = lists->field ? (imported_keys){0} : own->keys;
    scene->lists = lists;
    if (!allocate_values(scene, scene_key_count(scene), err)) {
        *scene = old;
        return false;
    }
    retain_shape(scene);
    for (int i = 0; old.values && i < KEY_COUNT; i++) {
        scene_copy_value(scene, i, &old, i);
        scene->is_held[i] = old.is_held[i];
    }
    for (size_t i = 0; i < scene->formula->parameter_count; i++) {
        const parameter *p = &scene->formula->parameters[i];
        scene->values[KEY_COUNT + i] = p->initial;
        scene->attachments[KEY_COUNT + i].texture = texture_retain(p->texture);
        scene->attachments[KEY_COUNT + i].text = json_string(p->texture_name);
    }
    lists_put_defaults(scene);
    scene_list_left_out(scene);
    release_shape(&old);
    return true;
}

const char *floret_scene_name(const floret_scene *scene)
{
    return scene->name;
}

const char *floret_scene_description(const floret_scene *scene)
{
    return scene->description;
}

const char *floret_scene_formula(const floret_scene *scene)
{
    return floret_object_formula(scene, FLORET_OWN_FORMULA);
}

void scene_list_left_out(floret_scene *scene)
{
    const char *from_file = text_string(&scene->formula->left_out);
    const char *textures = LEFT_OUT_TEXTURES;
    bool lacks_texture = false;
    for (int i = KEY_COUNT; i < scene_key_count(scene); i++) {
        const floret_key *key = scene_key_at(scene, i);
        /* Of the keys that name a file, only a formula's samplers have a group. */
        lacks_texture |= key->group && key->type == FLORET_TYPE_FILE && !scene->values[i].text[0];
    }
    if (!lacks_texture || !scene->formula->reads_textures || strstr(from_file, textures))
        textures = "";
    snprintf(scene->left_out, sizeof scene->left_out, "%s%s%s", from_file,
             from_file[0] && textures[0] ? ", " : "", textures);
}

const char *floret_scene_left_out(const floret_scene *scene)
{
    if (reading_needs_probing(scene->formula)) return NULL; /* The probe's own note will have it. */
    return scene->left_out[0] ? scene->left_out : NULL;
}

const formula *scene_formula_at(const floret_scene *scene, size_t index)
{
    const item_list *objects = &scene->lists->of[FLORET_LIST_OBJECTS];
    if (objects->count == 0) return index == 0 ? scene->formula : NULL;
    return index < objects->count ? objects->items[index].formula_scene->formula : NULL;
}

const char *floret_scene_file(const floret_scene *scene, size_t index)
{
    if (scene->path[0] && index-- == 0) return scene->path;
    for (int i = 0; i < scene_key_count(scene); i++)
        if (scene_image_hash_at(scene, i) && index-- == 0) return scene->values[i].text;
    const formula *f;
    for (size_t object = 0; (f = scene_formula_at(scene, object)); object++) {
        for (size_t n = 0; n <= f->step_count; n++) {
            const source_unit *unit = n < f->step_count ? &f->steps[n] : &f->own;
            for (size_t i = 0; unit->origin == ORIGIN_FILE && source_file(&unit->source, i); i++)
                if (index-- == 0) return source_file(&unit->source, i);
        }
    }
    return NULL;
}

uint64_t scene_image_hash_at(const floret_scene *scene, int index)
{
    if (index == KEY_ENVIRONMENT) return scene->environment ? scene->environment->file_hash : 0;
    const texture *t = scene->attachments[index].texture;
    return t ? t->file_hash : 0;
}

uint64_t floret_scene_image_hash(const floret_scene *scene)
{
    uint64_t hash = 0;
    for (int i = 0; i < scene_key_count(scene); i++)
        if (scene_image_hash_at(scene, i)) hash = 31 * hash + scene_image_hash_at(scene, i);
    return hash;
}

void scene_set_settings(floret_scene *scene, const floret_settings *settings)
{
    scene->settings = scene->settings_0_1 = *settings;
    scene->settings_0_1.size = SETTINGS_SIZE_0_1;
}

/* The parentheses keep the header's macro of this name from expanding. */
const floret_settings *(floret_scene_settings)(const floret_scene *scene)
{
    return &scene->settings_0_1;
}

const floret_settings *floret_scene_settings_up_to(const floret_scene *scene, size_t size)
{
    return size >= sizeof scene->settings ? &scene->settings : &scene->settings_0_1;
}

bool floret_scene_needs_framing(const floret_scene *scene)
{
    if (reading_needs_probing(scene->formula)) return true;
    if (formula_is_as_written(scene->formula)) return false;
    return scene->needs_framing || scene_number(scene, KEY_FIND_TARGET) != 0;
}

/* The public order differs from that of `values`: it has the formula's parameters first. */
const floret_key *floret_scene_key(const floret_scene *scene, size_t index)
{
    size_t parameters = scene->formula->parameter_count;
    if (index >= (size_t)scene_key_count(scene)) return NULL;
    if (index < parameters) return &scene->formula->parameters[index].key;
    if (index - parameters < KEY_COUNT) return &scene_keys[index - parameters];
    return scene_key_at(scene, (int)index);
}

const floret_key *scene_key_at(const floret_scene *scene, int index)
{
    if (index < KEY_COUNT) return &scene_keys[index];
    if (index < scene_first_list_key(scene))
        return &scene->formula->parameters[index - KEY_COUNT].key;
    return &scene->lists->keys[index - scene_first_list_key(scene)];
}

/* Whether the values of keyed keys depend on this key, even if it is not keyed itself. */
static bool affects_tracks(int index)
{
    return is_pose_key(index) || index == KEY_DURATION || index == KEY_LOOP ||
           index == KEY_TURNTABLE;
}

void scene_note_change(floret_scene *scene, int index)
{
    if (index == KEY_CAMERA_EYE || index == KEY_CAMERA_TARGET)
        scene->needs_framing = scene->has_default_view = false;
    if (index == KEY_TIME) {
        memset(scene->is_held, 0, (size_t)scene_key_count(scene) * sizeof *scene->is_held);
        animation_seek(scene, scene_number(scene, KEY_TIME));
    } else if (animation_track(scene->animation, index)) {
        scene->is_held[index] = true;
    } else if (affects_tracks(index) && scene_number(scene, KEY_PAUSED) == 0) {
        animation_seek(scene, scene_number(scene, KEY_TIME));
    }
}
