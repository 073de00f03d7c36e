/* Which version of the format a scene needs. It is saved as the lowest, so that earlier releases
 * open all that they can show. */
#ifndef FLORET_SCENE_VERSION_H
#define FLORET_SCENE_VERSION_H

#include "scene/scene.h"

/* Returns 1 if that version can describe the scene, and otherwise 2. */
int scene_format_version(const floret_scene *scene);

/* Whether a key is newer than version 1. */
bool key_is_newer(const floret_scene *scene, int index);

/* Whether a key's present value turns on a feature that is newer than version 1: a newer key is not
 * at its built-in default, or an older key has a newer choice, such as the fisheye projection. */
bool value_uses_newer_feature(const floret_scene *scene, int index);

/* Whether saving a key's present value makes a file of version 2. A newer feature does. So does a
 * newer key to which the formula's file gives another default, even where the scene sets it back:
 * left out of the file, it would open with the formula's value. */
bool value_needs_version_2(const floret_scene *scene, int index);

#endif
