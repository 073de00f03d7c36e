/* From files and built-in names to scenes. */
#ifndef FLORET_SCENE_LOAD_H
#define FLORET_SCENE_LOAD_H

#include "formula/scope.h"
#include "scene/scene.h"

enum { SCENE_FORMAT_VERSION = 1, SCENE_MAX_BYTES = 64 << 20 };

/* A scene with only what its formula says. Takes over `f`, which may be NULL after an error. */
floret_scene *scene_create(formula *f, const file_scope *scope, floret_error *err);

/* Makes a scene from the text of a scene file. */
floret_scene *scene_parse(const char *string, const file_scope *scope, floret_error *err);

/* The same from the parsed text, which this does not change. */
floret_scene *scene_from_json(json_t *root, const file_scope *scope, floret_error *err);

/* Whether floret_scene_open takes a file of this name for a formula or a picture. */
bool path_names_formula(const char *path);
bool path_names_picture(const char *path);

/* A new object in which { "camera": { "fov": 30 } } has become { "camera.fov": 30 }. */
json_t *flatten_keys(json_t *object, floret_error *err);

#endif
