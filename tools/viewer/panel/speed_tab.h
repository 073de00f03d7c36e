/* The Speed tab: what a frame costs, and the settings that change it. */
#ifndef FLORET_VIEWER_SPEED_TAB_H
#define FLORET_VIEWER_SPEED_TAB_H

#include "state.h"

void show_speed_tab(viewer *v);

#endif
