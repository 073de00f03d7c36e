/* The panel's widgets for scene keys, which are made from the library's table of keys. */
#ifndef FLORET_VIEWER_PANEL_KEYS_H
#define FLORET_VIEWER_PANEL_KEYS_H

#include "state.h"

/* Sets a key of the document's scene, or shows why it cannot be set. */
void set_text(viewer *v, const char *key, const char *value);

void show_key(viewer *v, const floret_key *key, const char *label);

/* Each is labelled with the rest of its name. */
void show_keys_that_start(viewer *v, const char *start);

/* The Look tab: all the keys that are no part of the shape, by group. */
void show_look(viewer *v);

#endif
