/* Sets of keys and their values in JSON, as a scene file, a preset and a keyframe hold them. Files
 * may group the keys; a flat set has whole names such as "camera.fov". */
#ifndef FLORET_SCENE_KEY_SET_H
#define FLORET_SCENE_KEY_SET_H

#include "scene/scene.h"

/* Returns a new, flat object in which { "camera": { "fov": 30 } } has become { "camera.fov": 30 }.
 * A key that is given in both ways is refused. */
json_t *key_set_flatten(json_t *object, floret_error *err);

/* Adds each member of `group` to a flat set, with `prefix` before its name. A dot joins the two,
 * unless the prefix ends in one. */
bool key_set_add_group(json_t *flat, const char *prefix, json_t *group, floret_error *err);

/* In { "step": "box-fold", "limit": 1 }, each member but "step" sets one of the step's parameters.
 * This adds those of a list of steps likewise, as `prefix` and "params.step1_limit". */
bool key_set_add_steps(json_t *flat, const char *prefix, const json_t *spec, floret_error *err);

/* Gives the scene the values of a flat set. `scope` is NULL for a set that may not name a file,
 * such as a preset. On failure the scene may hold some of the values. */
bool key_set_apply(floret_scene *scene, json_t *flat, const file_scope *scope, floret_error *err);

#endif
