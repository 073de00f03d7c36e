/* A gradient as a bar, with stops that can be dragged. */
#ifndef FLORET_VIEWER_GRADIENT_EDITOR_H
#define FLORET_VIEWER_GRADIENT_EDITOR_H

#include "state.h"

void show_gradient_editor(viewer *v, const char *key);

#endif
