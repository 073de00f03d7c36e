/* The scenes that were opened or saved last, in a file of the user's state folder. */
#ifndef FLORET_VIEWER_RECENT_H
#define FLORET_VIEWER_RECENT_H

#include <jansson.h>
#include <stdbool.h>

/* Returns a new list of built-in names and absolute paths, the newest first. It may be NULL, and an
 * edited file may give it items that are no strings. */
json_t *read_recent(void);

/* The list is only a convenience, so a failure passes in silence. */
void note_recent(const char *scene_name, bool is_builtin);

#endif
