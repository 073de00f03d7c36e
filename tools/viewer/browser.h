/* Choosing a scene or a file: what the browser lists, and what a choice does. panel/browser_view.c
 * draws it. */
#ifndef FLORET_VIEWER_BROWSER_H
#define FLORET_VIEWER_BROWSER_H

#include "state.h"

/* Opens the browser. `key` names the scene key to set to the chosen file, or is NULL. */
void browse(viewer *v, browser_purpose purpose, const char *key);

/* Lists the entries of a source. */
void browser_show(browser *b, browser_source source);
/* Lists a folder. An empty name stands for the working folder. */
void browser_enter(browser *b, const char *folder);
void browser_go_up(browser *b);

/* These act on a click on an entry, and on the name that was typed. */
void choose_entry(viewer *v, size_t index);
void choose_typed_name(viewer *v);

void browser_destroy(browser *b);

#endif
