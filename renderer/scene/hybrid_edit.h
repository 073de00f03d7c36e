/* Changing a scene's formula, and with it the names of its parameters. */
#ifndef FLORET_SCENE_HYBRID_EDIT_H
#define FLORET_SCENE_HYBRID_EDIT_H

#include "scene/scene.h"

/* Takes over `f`. In a hybrid, new_places[i] is where step i went, or SIZE_MAX, and values,
 * presets and keyframes follow. With NULL, the parameters start afresh. */
bool scene_change_formula(floret_scene *scene, formula *f, const size_t *new_places,
                          floret_error *err);

#endif
