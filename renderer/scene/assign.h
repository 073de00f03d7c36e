/* Giving a key a value from text or JSON, and reading the file that the value may name. */
#ifndef FLORET_SCENE_ASSIGN_H
#define FLORET_SCENE_ASSIGN_H

#include "scene/scene.h"

/* `scope` is NULL where no file may be named, as in a preset. On failure the key stays as it was,
 * and the error names it. Neither calls scene_note_change. */
bool scene_assign_text(floret_scene *scene, int index, const char *string, const file_scope *scope,
                       floret_error *err);
bool scene_assign_json(floret_scene *scene, int index, const json_t *json, const file_scope *scope,
                       floret_error *err);

/* Returns a gradient's text, however long it is. It lives until the key changes. */
const char *scene_gradient_text(const floret_scene *scene, int index);

#endif
