/* From files and built-in names to scenes. */
#ifndef FLORET_SCENE_LOAD_H
#define FLORET_SCENE_LOAD_H

#include "scene/scene.h"

enum { SCENE_FORMAT_VERSION = 1, SCENE_MAX_BYTES = 16 << 20 };

/* The scene file that a formula's path is relative to. */
typedef struct scene_origin {
    const char *path;
    bool is_builtin;
} scene_origin;

/* Opens a built-in formula or a .glsl file. With no origin, a path is taken as it stands. */
formula *formula_load(const char *name, const scene_origin *origin, floret_error *err);

/* Makes a scene from the text of a scene file. */
floret_scene *scene_parse(const char *source, const scene_origin *origin, floret_error *err);

#endif
