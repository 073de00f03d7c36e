/* Moving through the scene's time, and adding keyframes. */
#ifndef FLORET_VIEWER_TIMELINE_H
#define FLORET_VIEWER_TIMELINE_H

#include "state.h"

/* Takes a copy of the scene. The next keyframe holds the values that then differ from that copy. */
void remember_values(viewer *v);

/* Sets the time, in seconds, and calls remember_values. */
void go_to_time(viewer *v, double time);

/* Adds a keyframe at the present time, or replaces the selected one. */
void add_keyframe(viewer *v);

/* Finds the ease that a track has at a time, or returns false if it has no point there. */
bool ease_at(const floret_scene *scene, const char *track, double time, floret_ease *ease);

/* Gives the camera's first and last keyframes the gentle ease, so that it starts and stops at
 * rest. */
void ease_camera_ends(viewer *v);

void toggle_play(viewer *v);

/* Advances the time, and starts again at the end of the animation. */
void play(viewer *v, double seconds);

#endif
