/* What is drawn over the picture: thirds, the camera's path, markers, the mesh box and the line
 * between the two sides of a comparison. */
#ifndef FLORET_VIEWER_OVERLAY_H
#define FLORET_VIEWER_OVERLAY_H

#include "state.h"

void draw_overlay(const viewer *v);

#endif
