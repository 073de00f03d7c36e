/* Choosing a scene or a file: what the browser lists, and what a choice does. panel/browser_view.c
 * draws it. */
#ifndef FLORET_VIEWER_BROWSER_H
#define FLORET_VIEWER_BROWSER_H

#include "state.h"

/* `key` is for the purposes that set one, and otherwise NULL. */
void browse(viewer *v, browser_purpose purpose, const char *key);

void browser_show(browser *b, browser_source source);
/* Shows a folder. The empty name is the working one. */
void browser_enter(browser *b, const char *folder);
void browser_go_up(browser *b);

/* Acts on a click at an entry, and on the name that was typed. */
void choose_entry(viewer *v, size_t index);
void choose_typed_name(viewer *v);

void browser_destroy(browser *b);

#endif
