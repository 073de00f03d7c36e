/* The list of the scene's objects, materials and lights, and buttons for its other parts. */
#ifndef FLORET_VIEWER_OUTLINER_H
#define FLORET_VIEWER_OUTLINER_H

#include "state.h"

void show_outliner(viewer *v);

#endif
