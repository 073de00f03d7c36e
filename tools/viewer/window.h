/* The window: its size and scale, the device that draws to it, and the pace of its frames. */
#ifndef FLORET_VIEWER_WINDOW_H
#define FLORET_VIEWER_WINDOW_H

#include "state.h"

#include <floret.h>

/* Opens the window with its renderer, live view and GUI. Close it whether or not this succeeds. */
bool window_open(viewer *v, floret_error *err);
void window_close(viewer *v);

/* Starts the GUI and the live view again if the window has come to a display of another scale. */
bool window_follow_scale(viewer *v, floret_error *err);

/* Waits out the rest of a frame that began at `started`, in seconds, where presenting does not. */
void window_pace(const viewer *v, double started);

#endif
