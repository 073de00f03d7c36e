/* A new key's default is the old behaviour. So without the keys that have their default, a scene's
 * JSON says the same in every release that can render it. */
#ifndef FLORET_SCENE_DEFAULT_KEYS_H
#define FLORET_SCENE_DEFAULT_KEYS_H

#include <jansson.h>

/* Removes those keys from a scene's JSON, in place. A formula's parameters stay. */
void remove_default_keys(json_t *root);

#endif
