/* The browser, which is also the start screen. It covers all but the menus. */
#ifndef FLORET_VIEWER_BROWSER_VIEW_H
#define FLORET_VIEWER_BROWSER_VIEW_H

#include "state.h"

void show_browser(viewer *v);

#endif
