/* The panel's widgets for scene keys, which are made from the library's table of keys. */
#ifndef FLORET_VIEWER_PANEL_KEYS_H
#define FLORET_VIEWER_PANEL_KEYS_H

#include "state.h"

/* The Shape tab: the presets, the formula's parameters and a hybrid's steps. */
void show_parameters(viewer *v);

/* The Look tab: all other keys, by group. */
void show_look(viewer *v);

#endif
