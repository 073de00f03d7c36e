/* Showing a scene's Shadertoy shader in another way. */
#ifndef FLORET_SCENE_RELINK_H
#define FLORET_SCENE_RELINK_H

#include "scene/scene.h"

/* Gives the scene another program of the same shader, and keeps the values of all keys. This takes
 * over `linked`, which is NULL if it could not be made. On failure the scene stays as it was. */
bool scene_take_program(floret_scene *scene, formula *linked, floret_error *err);

/* Does the same with the program that a reading asks for: see shadertoy/reading.h. */
bool scene_relink(floret_scene *scene, const json_t *reading, floret_error *err);

#endif
