/* The timeline under the picture, with a row for each keyed value. */
#ifndef FLORET_VIEWER_TIMELINE_VIEW_H
#define FLORET_VIEWER_TIMELINE_VIEW_H

#include "state.h"

/* Returns the height in pixels that the timeline needs for its rows. */
float timeline_height(const viewer *v);

/* Shows the timeline in `v->layout.timeline`. */
void show_timeline(viewer *v);

#endif
