/* Making a scene from Floret's own JSON. Each function takes the table of importers, with which it
 * reads the formula, and returns a scene for the caller to destroy. */
#ifndef FLORET_SCENE_LOAD_H
#define FLORET_SCENE_LOAD_H

#include "scene/scene.h"

enum { SCENE_FORMAT_VERSION = 2, SCENE_MAX_BYTES = 64 << 20 };

/* Makes a scene from the text of a scene file. */
floret_scene *scene_parse(const importer *importers, const char *string, const file_scope *scope,
                          floret_error *err);

/* Does the same from the parsed text, which it does not change. */
floret_scene *scene_from_json(const importer *importers, json_t *root, const file_scope *scope,
                              floret_error *err);

/* Does the same, but leaves it to the caller to put the file's name before an error. */
floret_scene *scene_from_unnamed_json(const importer *importers, json_t *root,
                                      const file_scope *scope, floret_error *err);

/* Makes a scene that has only what its formula says. `spec` is a scene file's "formula". */
floret_scene *scene_from_formula(const importer *importers, const json_t *spec,
                                 const file_scope *scope, floret_error *err);

#endif
