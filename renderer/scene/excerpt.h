/* The few keyframes of a long animation that give one frame the same pixels as all of them. */
#ifndef FLORET_SCENE_EXCERPT_H
#define FLORET_SCENE_EXCERPT_H

#include "scene/scene.h"

/* The scene that a film's frame carries keeps all its keyframes if it has at most this many. */
enum { MAX_KEYFRAMES_PER_FRAME = 1000 };

/* Returns how many seconds before and after the scene's time its shutter and its exposure meter may
 * look. */
double frame_reach_seconds(const floret_scene *scene);

/* Returns a new list of the keyframes that bear on the times within that reach, and of those that
 * keep every key keyed and the film as long as it is. The scene must have an animation. */
json_t *excerpt_keyframes(const floret_scene *scene, floret_error *err);

#endif
