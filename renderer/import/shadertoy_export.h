/* The JSON that Shadertoy exports, and that its API gives. It has a pass for each tab. */
#ifndef FLORET_IMPORT_SHADERTOY_EXPORT_H
#define FLORET_IMPORT_SHADERTOY_EXPORT_H

#include "scene/scene.h"

/* Whether the JSON is such an export, or the API's answer that there is no such shader. */
bool is_shadertoy_export(const json_t *root);

/* Returns a scene of the tab that holds the march, for the caller to destroy. Its formula is one
 * text: the Common tab, a line for each channel, and then that tab. */
floret_scene *shadertoy_export_read(const importer *table, const json_t *root,
                                    const file_scope *scope, floret_error *err);

#endif
