/* Each release adds keys, but a new key's default is always the old behaviour. So once the keys
 * that have their default are removed, a scene's JSON is the same in every release that can render
 * it. */
#ifndef FLORET_SCENE_DEFAULT_KEYS_H
#define FLORET_SCENE_DEFAULT_KEYS_H

#include <jansson.h>

/* Removes the keys that have their default from a scene's JSON, in place. A formula's parameters
 * stay. */
void remove_default_keys(json_t *root);

#endif
