/* Opening the scene that a command line names. The caller destroys each scene that is returned. */
#ifndef FLORET_COMMON_SCENE_INPUT_H
#define FLORET_COMMON_SCENE_INPUT_H

#include "file_set.h"
#include "scene_options.h"

#include <floret.h>

/* Opens a scene as its file has it, and ignores every option except -I. With `anywhere`, the scene
 * may read any file. */
floret_scene *load_scene(const char *name, const scene_options *options, bool anywhere,
                         floret_error *err);

/* Opens a scene, applies the options, checks the result and warns of what was left out. Each file
 * that was read is added to the inputs of `files`, which may be NULL. */
floret_scene *open_scene(const char *name, const scene_options *options, file_set *files,
                         floret_error *err);

/* Aims the camera at the object, if the scene has no camera of its own, or only a default one
 * that shows nothing. */
bool frame_if_needed(floret_renderer *renderer, floret_scene *scene, floret_error *err);

#endif
