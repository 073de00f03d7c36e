/* The panel's Film tab: a ruler on which the time and the keyframes are dragged. */
#ifndef FLORET_VIEWER_PANEL_TIMELINE_H
#define FLORET_VIEWER_PANEL_TIMELINE_H

#include "state.h"

void show_timeline(viewer *v);

#endif
