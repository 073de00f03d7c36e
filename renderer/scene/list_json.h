/* Reading "objects", "materials" and "lights" from a scene file. */
#ifndef FLORET_SCENE_LIST_JSON_H
#define FLORET_SCENE_LIST_JSON_H

#include "scene/scene.h"

/* Returns finished lists of the items in `root`, with the objects' formulas read, for the caller to
 * release. */
scene_lists *lists_from_json(const importer *importers, const json_t *root, const file_scope *scope,
                             floret_error *err);

/* Adds the values of the same items to a flat set of keys. */
bool lists_add_values(json_t *flat, const scene_lists *lists, const json_t *root,
                      floret_error *err);

#endif
