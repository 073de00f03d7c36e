/* The panel's widgets for formulas. */
#ifndef FLORET_VIEWER_PANEL_SHAPE_H
#define FLORET_VIEWER_PANEL_SHAPE_H

#include "state.h"

/* The Shape tab: the presets, and the scene's formula or its objects. */
void show_shape(viewer *v);

/* The parameters and the steps of one object's formula, or of FLORET_OWN_FORMULA. */
void show_formula(viewer *v, size_t object);

#endif
