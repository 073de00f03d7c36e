/* Formulas in Floret's own GLSL. */
#ifndef FLORET_IMPORT_GLSL_H
#define FLORET_IMPORT_GLSL_H

#include "scene/importer.h"

/* The read_formula function of this format. It also takes a built-in name, a list of steps or a
 * Shadertoy shader. */
bool glsl_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err);

#endif
