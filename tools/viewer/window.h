/* The window: its size and scale, the device that draws to it, and the pace of its frames. */
#ifndef FLORET_VIEWER_WINDOW_H
#define FLORET_VIEWER_WINDOW_H

#include "state.h"

#include <floret.h>

/* Opens the window with its renderer, live view and GUI. Call window_close even if this fails. */
bool window_open(viewer *v, floret_error *err);
void window_close(viewer *v);

/* Recreates the GUI and the live view if the window has moved to a display with another scale. */
bool window_follow_scale(viewer *v, floret_error *err);

/* Sleeps until the display's next refresh is due, on systems where presenting does not wait for it.
 * `started` is when the frame began, in seconds. */
void window_pace(const viewer *v, double started);

#endif
