/* A scene's presets: named sets of keys, which floret_scene_apply_preset applies. */
#ifndef FLORET_SCENE_PRESETS_H
#define FLORET_SCENE_PRESETS_H

#include "scene/scene.h"

/* Adds a file's "presets", which may be NULL, to a scene that is being loaded. One of the same name
 * is replaced. Each is tried on a copy, so that a mistake in it shows when the file is opened. */
bool presets_add(floret_scene *scene, json_t *presets, floret_error *err);

#endif
