/* What the inspector shows of an object, a material or a light, besides its keys. */
#ifndef FLORET_VIEWER_ITEM_EDITOR_H
#define FLORET_VIEWER_ITEM_EDITOR_H

#include "state.h"

/* Shows the selected item's name and the buttons that edit its list. */
void show_item_editor(viewer *v);

#endif
