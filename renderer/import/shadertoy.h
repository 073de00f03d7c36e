/* Shadertoy shaders: pasted into a file, or as the site exports them. */
#ifndef FLORET_IMPORT_SHADERTOY_H
#define FLORET_IMPORT_SHADERTOY_H

#include "scene/scene.h"

/* Fills in an empty result with a shader. `reading` may be NULL: see shadertoy/reading.h. */
bool shadertoy_import_unit(const source_unit *unit, const json_t *reading, imported_formula *result,
                           floret_error *err);

/* Does the same for a scene's formula of the form { "shadertoy": ..., "distance": ... }. */
bool shadertoy_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                      floret_error *err);

/* If the formula has a mainImage, this gives it Shadertoy's conventions, such as y being up. */
bool shadertoy_add_conventions(imported_formula *imported, floret_error *err);

#endif
