/* What the mouse does over the picture. */
#ifndef FLORET_VIEWER_MOUSE_H
#define FLORET_VIEWER_MOUSE_H

#include "state.h"

void handle_mouse(viewer *v, const SDL_Event *event);

/* Call this after each frame that was drawn. What lies under the pointer is known only a few frames
 * later, and a click waits for that. Returns true while one does. */
bool finish_click(viewer *v);

#endif
