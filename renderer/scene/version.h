/* Which version of the format a scene needs. It is saved as the lowest, so that earlier releases
 * open all that they can show. */
#ifndef FLORET_SCENE_VERSION_H
#define FLORET_SCENE_VERSION_H

#include "scene/scene.h"

/* Returns 1 if that version can describe the scene, and otherwise 2. */
int scene_format_version(const floret_scene *scene);

/* Whether version 1 cannot store a key's present value. A key that version 1 lacks needs nothing
 * while it has its default, because it is then left out. */
bool value_needs_version_2(const floret_scene *scene, int index);

/* Whether version 1 lacks the key altogether. */
bool key_needs_version_2(const floret_scene *scene, int index);

#endif
