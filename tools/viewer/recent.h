/* The scenes that were opened or saved last, in a file of the user's state folder. */
#ifndef FLORET_VIEWER_RECENT_H
#define FLORET_VIEWER_RECENT_H

#include <jansson.h>
#include <stdbool.h>

/* Returns a new JSON array of built-in names and absolute paths, the newest first, or NULL. If
 * someone has edited the file, it may hold items that are not strings. */
json_t *read_recent(void);

/* Puts a scene at the top of the list. The list is only a convenience, so failures are ignored. */
void add_to_recent(const char *scene_name, bool is_builtin);

#endif
