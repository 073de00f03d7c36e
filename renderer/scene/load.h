/* From files and built-in names to scenes. */
#ifndef FLORET_SCENE_LOAD_H
#define FLORET_SCENE_LOAD_H

#include "scene/scene.h"
#include "scene/scope.h"

enum { SCENE_FORMAT_VERSION = 1, SCENE_MAX_BYTES = 16 << 20 };

/* Opens a built-in formula or a .glsl file. With no scope, a path is taken as it stands. */
formula *formula_load(const char *name, const file_scope *scope, floret_error *err);

/* Makes a scene from the text of a scene file. */
floret_scene *scene_parse(const char *source, const file_scope *scope, floret_error *err);

#endif
