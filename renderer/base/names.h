/* Finding the name that a user probably meant. floret_find_name, in floret.h, is built on it. */
#ifndef FLORET_BASE_NAMES_H
#define FLORET_BASE_NAMES_H

/* Returns the one of the NULL-terminated `names` that is a slip or two away from `name`, or NULL.
 */
const char *nearest_name(const char *name, const char *const *names);

#endif
