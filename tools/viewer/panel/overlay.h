/* The lines and marks over the picture: thirds, the camera's path, markers and the wipe. */
#ifndef FLORET_VIEWER_OVERLAY_H
#define FLORET_VIEWER_OVERLAY_H

#include "state.h"

void draw_overlay(const viewer *v);

#endif
