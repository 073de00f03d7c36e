/* A formula, and a value for every key. */
#ifndef FLORET_SCENE_SCENE_H
#define FLORET_SCENE_SCENE_H

#include "base/vector.h"
#include "scene/environment.h"
#include "scene/formula.h"
#include "scene/keys.h"

struct floret_scene {
    char *name;
    char *description;
    formula *formula;
    environment *environment; /* or NULL */
    json_t *presets;          /* as the file has them, or NULL; shared between copies */
    key_value values[KEY_COUNT + FORMULA_MAX_PARAMETERS]; /* the keys, then the parameters */
};

/* The index of a key in `values`, or -1. */
int scene_find_key(const floret_scene *scene, const char *name, floret_error *err);
const floret_key *scene_key_at(const floret_scene *scene, int index);

/* Opens the image at `path`, which may be empty. */
bool scene_set_environment(floret_scene *scene, const char *path, floret_error *err);

/* Takes over a reference to `f`, and gives its parameters their defaults. */
void scene_adopt_formula(floret_scene *scene, formula *f);

static inline double scene_number(const floret_scene *scene, key_id key)
{
    return scene->values[key].numbers[0];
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
