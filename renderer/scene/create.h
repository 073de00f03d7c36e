/* The first state of a scene: each key at its default, and then as the formula wants it. */
#ifndef FLORET_SCENE_CREATE_H
#define FLORET_SCENE_CREATE_H

#include "scene/scene.h"

/* Returns a new scene that is named after scope->path, for the caller to destroy. It takes its own
 * references to the parts of `imported`, and to `lists`, which may be NULL. If those have objects,
 * `imported` is not used. The table of importers must outlive the scene. */
floret_scene *scene_create(const importer *importers, const imported_formula *imported,
                           scene_lists *lists, const file_scope *scope, floret_error *err);

/* Returns a new scene with the formula and the lists of `scene`, and every key at its default.
 * `path` stands for its file. The caller destroys it. */
floret_scene *scene_create_defaults(const floret_scene *scene, const char *path, floret_error *err);

/* Whether the formula has a line "// @default KEY = ..." for this key. */
bool formula_gives_default(const formula *f, const char *key);

#endif
