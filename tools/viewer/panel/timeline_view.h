/* The timeline under the picture, with a row for each keyed value. */
#ifndef FLORET_VIEWER_TIMELINE_VIEW_H
#define FLORET_VIEWER_TIMELINE_VIEW_H

#include "state.h"

/* Returns the height in pixels that it asks for. */
float timeline_height(const viewer *v);

/* Fills `v->layout.timeline`. */
void show_timeline(viewer *v);

#endif
