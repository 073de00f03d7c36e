/* Changing the formula of a scene or of one of its objects, as a whole or step by step. */
#ifndef FLORET_SCENE_FORMULA_EDIT_H
#define FLORET_SCENE_FORMULA_EDIT_H

#include "scene/scene.h"

/* Whether `key` is "formula" or "objects.NAME.formula". *object then is FLORET_OWN_FORMULA, or that
 * object's index. */
bool names_formula(const floret_scene *scene, const char *key, size_t *object);

/* Gives the scene or an object the formula `name`, which is a built-in name or a path. The
 * parameters start at their defaults. On failure the scene stays as it was. */
bool scene_set_formula(floret_scene *scene, size_t object, const char *name, floret_error *err);

#endif
