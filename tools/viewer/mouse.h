/* What the mouse does over the picture. */
#ifndef FLORET_VIEWER_MOUSE_H
#define FLORET_VIEWER_MOUSE_H

#include "state.h"

void handle_mouse(viewer *v, const SDL_Event *event);

/* Call this after each frame that was drawn. The GPU reports what lies under the pointer a few
 * frames late, so a click waits for that before it selects or places anything. Returns true if a
 * click is waiting, or has just been acted on. */
bool finish_click(viewer *v);

#endif
