/* The panel's widgets for a scene's objects, materials and lights. */
#ifndef FLORET_VIEWER_PANEL_LISTS_H
#define FLORET_VIEWER_PANEL_LISTS_H

#include "state.h"

/* A section for each item, and then the means to add one. */
void show_list(viewer *v, floret_list list);

#endif
