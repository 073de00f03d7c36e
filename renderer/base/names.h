/* Finding the name that a user probably meant. floret_find_name, in floret.h, is built on it. */
#ifndef FLORET_BASE_NAMES_H
#define FLORET_BASE_NAMES_H

/* Returns the one of the NULL-terminated `names` that is nearest to `name`, or NULL if none
 * is within a few typing mistakes of it. */
const char *nearest_name(const char *name, const char *const *names);

#endif
