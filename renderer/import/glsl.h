/* Formulas in Floret's own GLSL, and shaders pasted from Shadertoy. */
#ifndef FLORET_IMPORT_GLSL_H
#define FLORET_IMPORT_GLSL_H

#include "scene/importer.h"

/* The read_formula function of this format. It also takes a built-in name or a list of steps. */
bool glsl_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err);

/* Sets the conventions of a linked formula to Shadertoy's, if it comes from there. Such shaders are
 * saved under any ending, so they are known by their function mainImage. */
bool glsl_add_shadertoy_conventions(imported_formula *imported, floret_error *err);

#endif
