/* Which version of the format a scene needs. It is saved as the lowest, so that earlier releases
 * open all that they can show. */
#ifndef FLORET_SCENE_VERSION_H
#define FLORET_SCENE_VERSION_H

#include "scene/scene.h"

/* Returns 1 if that version can describe the scene, and otherwise 2. */
int scene_format_version(const floret_scene *scene);

/* Whether a key's present value asks for something that version 1 lacks. A key that version 1 lacks
 * asks for nothing while it has its default. */
bool value_is_new_in_version_2(const floret_scene *scene, int index);

/* Whether version 1 cannot store a key's present value. That is also so for a default which the
 * formula's file overrides, because saving cannot leave it out. */
bool value_needs_version_2(const floret_scene *scene, int index);

/* Whether version 1 lacks the key altogether. */
bool key_needs_version_2(const floret_scene *scene, int index);

#endif
