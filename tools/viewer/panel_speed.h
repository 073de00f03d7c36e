/* The panel's Speed tab: settings, overlays, timings and the comparison of two settings. */
#ifndef FLORET_VIEWER_PANEL_SPEED_H
#define FLORET_VIEWER_PANEL_SPEED_H

#include "state.h"

void show_speed(viewer *v);

#endif
