/* Moving through the scene's time, and adding keyframes. */
#ifndef FLORET_VIEWER_TIMELINE_H
#define FLORET_VIEWER_TIMELINE_H

#include "state.h"

/* `time` is in seconds. The next keyframe holds the values that are changed after this call. */
void go_to_time(viewer *v, double time);

/* Adds a keyframe at the present time, or replaces the selected one. */
void add_keyframe(viewer *v);

void toggle_play(viewer *v);

/* Advances the time, and starts again at the end of the animation. */
void play(viewer *v, double seconds);

#endif
