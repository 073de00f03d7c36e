/* The Export tab: the file, format and settings of a picture, a film or a mesh. */
#ifndef FLORET_VIEWER_EXPORT_TAB_H
#define FLORET_VIEWER_EXPORT_TAB_H

#include "state.h"

void show_export_tab(viewer *v);

#endif
