#include "scene/scene.h"

#include "base/error.h"
#include "formula/hybrid.h"
#include "scene/camera.h"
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
    const char *textures = "textures (noise stands in)";
    bool lacks_texture = false;
    for (int i = KEY_COUNT; i < scene_key_count(scene); i++) {
        const floret_key *key = scene_key_at(scene, i);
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

static bool names_parameter(const char *name)
{
    return strncmp(name, "params.", strlen("params.")) == 0;
}

/* Whether it would be a step's number of passes, if the scene's hybrid were a sequence. */
static bool names_turn(const floret_scene *scene, const char *name)
{
    size_t step;
    const char *own = hybrid_split_key(name, &step);
    return own && strcmp(own, "passes") == 0 && scene->formula->is_hybrid &&
           !scene->formula->is_sequence;
}

/* The advice keeps to the keys that the name was probably meant for. */
static void refuse_key(const floret_scene *scene, const char *name, floret_error *err)
{
    int first = 0, end = scene_key_count(scene);
    bool is_parameter = names_parameter(name);
    if (is_parameter) first = KEY_COUNT;
    if (is_parameter && !scene->lists->field) end = scene_first_list_key(scene);
    if (names_turn(scene, name)) {
        error_set(err, FLORET_BAD_INPUT,
                  "%.100s: only the steps of a sequence take turns; write \"formula\": "
                  "{\"sequence\": [...]}",
                  name);
        return;
    }
    if (!lists_narrow_search(scene, name, &first, &end, err)) return;
    const char **names = allocate((size_t)(end - first) + 1, sizeof *names, err);
    if (!names) return;
    for (int i = first; i < end; i++)
        names[i - first] = scene_key_at(scene, i)->name;
    floret_find_name(name, names, is_parameter ? "parameter" : "key", err);
    free(names);
}

/* In a scene with objects, "params.X" is short for the first one's. So a command that was written
 * for a scene of one formula still works when that scene has gained objects. */
static const json_t *find_listed_key(const scene_lists *lists, const char *name)
{
    if (!lists->field || !names_parameter(name)) return json_object_get(lists->indices, name);
    char prefix[ITEM_PREFIX_SIZE];
    item_prefix(lists, FLORET_LIST_OBJECTS, 0, prefix);
    text full = {0};
    text_printf(&full, "%s%s", prefix, name);
    const json_t *listed = json_object_get(lists->indices, text_string(&full));
    text_free(&full);
    return listed;
}

int scene_find_key(const floret_scene *scene, const char *name, floret_error *err)
{
    const json_t *listed = find_listed_key(scene->lists, name);
    if (listed) return scene_first_list_key(scene) + (int)json_integer_value(listed);
    for (int i = 0; i < scene_first_list_key(scene); i++)
        if (strcmp(scene_key_at(scene, i)->name, name) == 0) return i;
    if (err) refuse_key(scene, name, err);
    return -1;
}

/* Whether the values of keyed keys depend on this key, even if it is not keyed itself. */
static bool shapes_tracks(int index)
{
    return index <= KEY_CAMERA_UP || index == KEY_DURATION || index == KEY_LOOP ||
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
    } else if (shapes_tracks(index) && scene_number(scene, KEY_PAUSED) == 0) {
        animation_seek(scene, scene_number(scene, KEY_TIME));
    }
}

static bool check_lists(const floret_scene *scene, floret_error *err)
{
    if (scene_item_count(scene, FLORET_LIST_OBJECTS) > 0) {
        int combine = scene_item_key(scene, FLORET_LIST_OBJECTS, 0) + OBJECT_COMBINE;
        if (scene->values[combine].numbers[0] != FL_UNION)
            return REFUSE(err, "%s: the first object has nothing before it, so expected union",
                          scene_key_at(scene, combine)->name);
    }
    for (size_t i = 0; i < scene_item_count(scene, FLORET_LIST_LIGHTS); i++) {
        int first = scene_item_key(scene, FLORET_LIST_LIGHTS, i);
        const key_value *light = scene->values + first;
        double3 aim = double3_subtract(double3_from(light[LIGHT_TARGET].numbers),
                                       double3_from(light[LIGHT_POSITION].numbers));
        if (light[LIGHT_TYPE].numbers[0] != FL_POINT_LIGHT && double3_length(aim) < TINY_VALUE)
            return REFUSE(err, "%s is the light's own position, so it has no direction; move one",
                          scene_key_at(scene, first + LIGHT_TARGET)->name);
    }
    return true;
}

bool floret_scene_check(const floret_scene *scene, floret_error *err)
{
    static const key_id directions[] = {KEY_CAMERA_UP, KEY_SUN_DIRECTION, KEY_SKY_UP};
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (double3_length(scene_vector(scene, directions[i])) < TINY_VALUE)
            return REFUSE(err, "%s: found 0,0,0, expected a direction",
                          scene_keys[directions[i]].name);
    if (scene->formula->parameter_count > FORMULA_MAX_PARAMETERS)
        return REFUSE(
            err,
            "the sequence has %zu parameters, and a scene's own formula may have %d; list "
            "it under \"objects\", where it may have %d",
            scene->formula->parameter_count, FORMULA_MAX_PARAMETERS, SEQUENCE_MAX_PARAMETERS);
    return check_lists(scene, err) && camera_check(scene, err);
}
