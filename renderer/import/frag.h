/* Fragmentarium's and FragM's .frag files. */
#ifndef FLORET_IMPORT_FRAG_H
#define FLORET_IMPORT_FRAG_H

#include "scene/importer.h"

/* The read_formula function of this format. A file's presets become the result's document. */
bool frag_import(const json_t *spec, const file_scope *scope, imported_formula *result,
                 floret_error *err);

#endif
