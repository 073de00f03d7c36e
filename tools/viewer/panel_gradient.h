/* The panel's editor of gradients. */
#ifndef FLORET_VIEWER_PANEL_GRADIENT_H
#define FLORET_VIEWER_PANEL_GRADIENT_H

#include "state.h"

void show_gradient_editor(viewer *v, const char *key);

#endif
