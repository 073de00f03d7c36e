/* Applying a document to a scene that has its formula already. A document is the JSON of a scene
 * file, or JSON of the same form that an importer has made. */
#ifndef FLORET_SCENE_DOCUMENT_H
#define FLORET_SCENE_DOCUMENT_H

#include "scene/scene.h"

/* Applies the keys, the steps' parameters, the animation, the presets and the settings in `root`,
 * which it does not change. On failure the scene is half-loaded, and the caller destroys it. */
bool document_apply(floret_scene *scene, json_t *root, const file_scope *scope, floret_error *err);

#endif
