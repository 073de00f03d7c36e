/* The sky as a disc, on which the sun can be dragged. */
#ifndef FLORET_VIEWER_SUN_DIAL_H
#define FLORET_VIEWER_SUN_DIAL_H

#include "state.h"

void show_sun_dial(viewer *v);

#endif
