/* The row that edits one key of the scene, whatever its type. */
#ifndef FLORET_VIEWER_KEY_WIDGET_H
#define FLORET_VIEWER_KEY_WIDGET_H

#include "key_labels.h"
#include "state.h"

/* Returns NULL if the scene has no such key. */
const floret_key *find_key(const floret_scene *scene, const char *name);

/* Shows the row for a key, with its tooltip and its menu for resetting, and applies any edit. */
void show_key(viewer *v, const floret_key *key, const char *label, drag_rate rate);

#endif
