#include "scene/scene.h"

#include "base/error.h"
#include "scene/camera.h"
#include "scene/hybrid_edit.h"
#include "schema/settings.h"

#include <stdlib.h>

floret_scene *floret_scene_copy(const floret_scene *scene, floret_error *err)
{
    floret_scene *copy = allocate(1, sizeof *copy, err);
    if (!copy) return NULL;
    *copy = *scene;
    formula_retain(copy->formula);
    json_incref(copy->imported.conventions);
    json_incref(copy->imported.document);
    environment_retain(copy->environment);
    animation_retain(copy->animation);
    json_incref(copy->presets);
    json_incref(copy->preset_names);
    json_incref(copy->file_settings);
    json_incref(copy->schema);
    copy->path = duplicate(scene->path, err);
    copy->name = duplicate(scene->name, err);
    copy->description = duplicate(scene->description, err);
    if (!copy->name || !copy->description || !copy->path) floret_scene_destroy(&copy);
    return copy;
}

static void release_formula(floret_scene *scene)
{
    formula_release(&scene->formula);
    json_decref(scene->imported.conventions);
    json_decref(scene->imported.document);
}

void floret_scene_destroy(floret_scene **scene)
{
    floret_scene *s = *scene;
    if (!s) return;
    release_formula(s);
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

/* A scene is too large for a temporary on a small stack, so this goes byte by byte. */
void scene_swap(floret_scene *a, floret_scene *b)
{
    for (char *first = (char *)a, *second = (char *)b; first < (char *)(a + 1); first++, second++) {
        char kept = *first;
        *first = *second;
        *second = kept;
    }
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
    return scene->formula->own.name;
}

const char *floret_scene_left_out(const floret_scene *scene)
{
    return scene->formula->left_out.data;
}

const char *floret_scene_file(const floret_scene *scene, size_t index)
{
    const char *const own[] = {scene->path, scene->values[KEY_ENVIRONMENT].text};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (own[i][0] && index-- == 0) return own[i];
    const formula *f = scene->formula;
    for (size_t n = 0; n <= f->step_count; n++) {
        const source_unit *unit = n < f->step_count ? &f->steps[n] : &f->own;
        for (size_t i = 0; unit->origin == ORIGIN_FILE && source_file(&unit->source, i); i++)
            if (index-- == 0) return source_file(&unit->source, i);
    }
    return NULL;
}

uint64_t floret_scene_image_hash(const floret_scene *scene)
{
    return scene->environment ? scene->environment->file_hash : 0;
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
    return scene->needs_framing;
}

void scene_adopt_formula(floret_scene *scene, const imported_formula *imported)
{
    formula *f = formula_retain(imported->formula);
    release_formula(scene);
    scene->formula = f;
    scene->imported.conventions = json_incref(imported->keys.conventions);
    scene->imported.document = json_incref(imported->keys.document);
    memset(scene->is_held + KEY_COUNT, 0, FORMULA_MAX_PARAMETERS * sizeof *scene->is_held);
    for (size_t i = 0; i < f->parameter_count; i++)
        scene->values[KEY_COUNT + i] = f->parameters[i].initial;
}

const floret_key *floret_scene_key(const floret_scene *scene, size_t index)
{
    size_t parameters = scene->formula->parameter_count;
    if (index < parameters) return &scene->formula->parameters[index].key;
    return index - parameters < KEY_COUNT ? &scene_keys[index - parameters] : NULL;
}

const floret_key *scene_key_at(const floret_scene *scene, int index)
{
    if (index < KEY_COUNT) return &scene_keys[index];
    return &scene->formula->parameters[index - KEY_COUNT].key;
}

int scene_find_key(const floret_scene *scene, const char *name, floret_error *err)
{
    const char *names[COUNT_OF(scene->values) + 1];
    int count = scene_key_count(scene);
    for (int i = 0; i < count; i++)
        names[i] = scene_key_at(scene, i)->name;
    names[count] = NULL;
    /* For a parameter, the search and its advice keep to the formula's own. */
    bool is_parameter = strncmp(name, "params.", strlen("params.")) == 0;
    int first = is_parameter ? KEY_COUNT : 0;
    int found = floret_find_name(name, names + first, is_parameter ? "parameter" : "key", err);
    return found < 0 ? -1 : first + found;
}

static bool name_the_key(const char *key, floret_error *err)
{
    error_prefix(err, "%s", key);
    return false;
}

bool scene_set_environment(floret_scene *scene, const char *path, const char *reference,
                           floret_error *err)
{
    const floret_key *key = &scene_keys[KEY_ENVIRONMENT];
    environment *loaded = NULL;
    if (path[0]) {
        loaded = environment_load(path, err);
        if (!loaded) return name_the_key(key->name, err);
    }
    if (!value_from_text(key, path, &scene->values[KEY_ENVIRONMENT], err)) {
        environment_release(&loaded);
        return name_the_key(key->name, err);
    }
    environment_release(&scene->environment);
    scene->environment = loaded;
    snprintf(scene->environment_reference, sizeof scene->environment_reference, "%s", reference);
    return true;
}

/* Whether the values of keyed keys depend on this key, even if it is not keyed itself. */
static bool shapes_tracks(int index)
{
    return index <= KEY_CAMERA_UP || index == KEY_DURATION || index == KEY_LOOP ||
           index == KEY_TURNTABLE;
}

void scene_note_change(floret_scene *scene, int index)
{
    if (index == KEY_CAMERA_EYE || index == KEY_CAMERA_TARGET) scene->needs_framing = false;
    if (index == KEY_TIME) {
        memset(scene->is_held, 0, sizeof scene->is_held);
        animation_seek(scene, scene_number(scene, KEY_TIME));
    } else if (animation_track(scene->animation, index)) {
        scene->is_held[index] = true;
    } else if (shapes_tracks(index) && scene_number(scene, KEY_PAUSED) == 0) {
        animation_seek(scene, scene_number(scene, KEY_TIME));
    }
}

static bool set_formula(floret_scene *scene, const char *name, floret_error *err)
{
    json_t *spec = json_string_nocheck(name);
    file_scope scope = {.path = name};
    imported_formula imported = {0};
    bool ok = importer_read_formula(scene->importers, spec, &scope, &imported, err);
    if (ok) ok = scene_change_formula(scene, &imported, NULL, err);
    imported_formula_release(&imported);
    json_decref(spec);
    return ok;
}

bool floret_scene_set(floret_scene *scene, const char *key, const char *value, floret_error *err)
{
    if (strcmp(key, "formula") == 0) return set_formula(scene, value, err);
    int index = scene_find_key(scene, key, err);
    if (index < 0) return false;
    if (index == KEY_ENVIRONMENT) return scene_set_environment(scene, value, value, err);
    if (!value_from_text(scene_key_at(scene, index), value, &scene->values[index], err))
        return name_the_key(key, err);
    scene_note_change(scene, index);
    return true;
}

bool floret_scene_set_numbers(floret_scene *scene, const char *key, const double *numbers,
                              size_t count, floret_error *err)
{
    int index = scene_find_key(scene, key, err);
    if (index < 0) return false;
    if (!value_from_numbers(scene_key_at(scene, index), numbers, count, &scene->values[index], err))
        return name_the_key(key, err);
    scene_note_change(scene, index);
    return true;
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

bool floret_scene_check(const floret_scene *scene, floret_error *err)
{
    static const key_id directions[] = {KEY_CAMERA_UP, KEY_SUN_DIRECTION, KEY_SKY_UP};
    for (size_t i = 0; i < COUNT_OF(directions); i++)
        if (double3_length(scene_vector(scene, directions[i])) < TINY_VALUE)
            return REFUSE(err, "%s: found 0,0,0, expected a direction",
                          scene_keys[directions[i]].name);
    return camera_check(scene, err);
}
