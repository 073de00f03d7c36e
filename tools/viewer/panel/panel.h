/* All that the window shows besides the picture, and where the picture goes. */
#ifndef FLORET_VIEWER_PANEL_H
#define FLORET_VIEWER_PANEL_H

#include "state.h"

/* Sets `v->layout`. The GUI is in immediate mode, so this also carries out what the user did to its
 * widgets. Call it between gui_begin_frame and gui_end_frame. */
void show_panel(viewer *v);

#endif
