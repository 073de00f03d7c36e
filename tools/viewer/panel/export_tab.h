/* The Export tab: the file, format, size and samples of a picture or a film. */
#ifndef FLORET_VIEWER_EXPORT_TAB_H
#define FLORET_VIEWER_EXPORT_TAB_H

#include "state.h"

void show_export_tab(viewer *v);

#endif
