/* The menus along the top of the window. */
#ifndef FLORET_VIEWER_MENU_BAR_H
#define FLORET_VIEWER_MENU_BAR_H

#include "state.h"

void show_menu_bar(viewer *v);

/* Shows the entries of the Add menu in the menu that is open. */
void show_additions(viewer *v);

#endif
