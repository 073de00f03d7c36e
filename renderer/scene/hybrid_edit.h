/* Changing a scene's formula, and with it the names of its parameters. */
#ifndef FLORET_SCENE_HYBRID_EDIT_H
#define FLORET_SCENE_HYBRID_EDIT_H

#include "scene/scene.h"

/* Gives the scene another formula, or leaves it as it was on failure. The caller keeps its
 * references in `imported`. For an edited hybrid, new_places[i] is the new index of step i, or
 * SIZE_MAX if it is gone, and the steps' values, presets and keyframes move with them. If
 * `new_places` is NULL, the parameters start at their defaults. */
bool scene_change_formula(floret_scene *scene, const imported_formula *imported,
                          const size_t *new_places, floret_error *err);

#endif
