/* A scene is a formula and a value for every key, with the keyframes that move those values. */
#ifndef FLORET_SCENE_SCENE_H
#define FLORET_SCENE_SCENE_H

#include "base/vector.h"
#include "formula/formula.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/importer.h"
#include "schema/keys.h"

struct floret_scene {
    char *name;
    char *description;
    char *path;                /* empty for a built-in scene */
    const importer *importers; /* the table of file formats, which is static */
    formula *formula;
    imported_keys
        imported;         /* the defaults that the formula's file brought; saving leaves them out */
    animation *animation; /* or NULL */
    floret_settings settings;     /* those that its file gives; the others are zero */
    floret_settings settings_0_1; /* the same, with the size that release 0.1 knows */
    bool needs_framing; /* nothing has placed the camera yet, so the object must be found first */
    environment *environment; /* or NULL */
    /* The name by which the file or the caller asked for that image, which may have been found in
     * an include path. The key's value is the path at which it was found. */
    char environment_reference[FLORET_VALUE_TEXT_SIZE];
    /* These are as the file has them, or NULL. They never change, so copies share them. */
    json_t *presets;
    json_t *preset_names; /* a list, because an object cannot be indexed */
    json_t *file_settings;
    json_t *schema;
    key_value values[KEY_COUNT + FORMULA_MAX_PARAMETERS]; /* the keys, then the parameters */
    /* A key is held if it has keyframes but was set after the time was. Held keys keep their values
     * while the shutter and the exposure meter move the others. */
    bool is_held[KEY_COUNT + FORMULA_MAX_PARAMETERS];
    bool is_excerpt; /* it has only those keyframes of a long animation that one frame needs */
};

/* Returns the index of a key in `values`, or -1 with an error that suggests the nearest name. */
int scene_find_key(const floret_scene *scene, const char *name, floret_error *err);

/* Returns the description of the key at that index. It lives until the formula is replaced. */
const floret_key *scene_key_at(const floret_scene *scene, int index);

void scene_set_settings(floret_scene *scene, const floret_settings *settings);

/* Exchanges the contents of two scenes. An edit that may fail half-way is made on a copy, and then
 * kept with this. */
void scene_swap(floret_scene *a, floret_scene *b);

/* Call this after changing values[index]. A new time moves the keyed keys, a keyed key becomes
 * held, and a placed camera needs no framing. */
void scene_note_change(floret_scene *scene, int index);

/* Loads the environment image at `path`, or removes it if `path` is empty. `reference` is the name
 * that led to the path. On failure the scene stays as it was. */
bool scene_set_environment(floret_scene *scene, const char *path, const char *reference,
                           floret_error *err);

/* Replaces the formula, and gives its parameters their defaults. No other key changes. The scene
 * takes its own references to the parts of `imported`. */
void scene_adopt_formula(floret_scene *scene, const imported_formula *imported);

/* Returns how many of `values` are in use: the fixed keys, and then the formula's parameters. */
static inline int scene_key_count(const floret_scene *scene)
{
    return KEY_COUNT + (int)scene->formula->parameter_count;
}

/* Stores a vector without checking it, and without calling scene_note_change. */
static inline void scene_put_vector(floret_scene *scene, key_id key, double3 v)
{
    memcpy(scene->values[key].numbers, (double[]){v.x, v.y, v.z}, sizeof(double[3]));
}

static inline double scene_number(const floret_scene *scene, key_id key)
{
    return scene->values[key].numbers[0];
}

/* Whether it looks different at other times. */
static inline bool scene_moves(const floret_scene *scene)
{
    return scene_number(scene, KEY_PAUSED) == 0 &&
           (scene->animation || scene_number(scene, KEY_TURNTABLE) > 0 ||
            scene->formula->uses_time);
}

/* Whether a seek gives this key a new value. */
static inline bool scene_follows_track(const floret_scene *scene, int index)
{
    return animation_track(scene->animation, index) && !scene->is_held[index];
}

static inline double3 scene_vector(const floret_scene *scene, key_id key)
{
    return double3_from(scene->values[key].numbers);
}

static inline const key_value *scene_parameter(const floret_scene *scene, size_t index)
{
    return &scene->values[KEY_COUNT + index];
}

#endif
