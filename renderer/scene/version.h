/* Which version of the format a scene needs. It is saved as the lowest, so that earlier releases
 * open all that they can show. */
#ifndef FLORET_SCENE_VERSION_H
#define FLORET_SCENE_VERSION_H

#include "scene/scene.h"

int scene_format_version(const floret_scene *scene);

/* Whether a key's present value is one that version 1 cannot say. A key that it lacks is fine at
 * its default, where it may be left out. */
bool value_needs_version_2(const floret_scene *scene, int index);

/* Whether version 1 lacks the key altogether. */
bool key_needs_version_2(const floret_scene *scene, int index);

#endif
