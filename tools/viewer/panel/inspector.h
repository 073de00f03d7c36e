/* The settings of the selected part of the scene, or those that a search finds. */
#ifndef FLORET_VIEWER_INSPECTOR_H
#define FLORET_VIEWER_INSPECTOR_H

#include "state.h"

void show_inspector(viewer *v);

#endif
