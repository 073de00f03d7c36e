/* Changing which keys a scene has, without losing their values, presets and keyframes. */
#ifndef FLORET_SCENE_CARRY_OVER_H
#define FLORET_SCENE_CARRY_OVER_H

#include "scene/scene.h"

/* Finishes `lists`, gives them to the scene with scene_reshape, and moves each key's value,
 * presets and keyframes to the key's new index. `own` is the new formula, or NULL to keep the old.
 *
 * `moves` may be NULL. Each of its members maps the start of some keys' old names to the start of
 * their new ones, as in { "lights.key.": "lights.rim." }, or to null if they are gone. Other keys
 * keep their names. This releases `lists` and `moves`. On failure the scene stays as it was. */
bool scene_carry_over(floret_scene *scene, const imported_formula *own, scene_lists *lists,
                      json_t *moves, floret_error *err);

#endif
