/* What scene/ knows of file formats. The table of them is in import/importers.c, above this folder,
 * and each scene keeps a pointer to it for the formulas that it reads later. */
#ifndef FLORET_SCENE_IMPORTER_H
#define FLORET_SCENE_IMPORTER_H

#include "formula/formula.h"

/* What a formula's file says beyond its GLSL. Each member may be NULL, and never changes. */
typedef struct imported_keys {
    /* Keys that follow from the file's format, such as which axis is up, as { "camera.up": ... }.
     * The formula's "// @default" lines override them. */
    json_t *conventions;
    /* A camera, lights, presets and keyframes, laid out as in a scene file. They override those
     * lines. A copy of the formula's text does not bring them along. */
    json_t *document;
} imported_keys;

/* This starts as {0}, and holds a reference to each of its parts. */
typedef struct imported_formula {
    formula *formula;
    imported_keys keys;
} imported_formula;

/* Drops the references, and leaves {0}. */
void imported_formula_release(imported_formula *imported);

enum { IMPORTER_MAX_ENDINGS = 4 };

/* One file format. The last row of a table has no endings and both functions, and takes every name
 * that no other row takes. */
typedef struct importer {
    const char *endings[IMPORTER_MAX_ENDINGS]; /* with their dots; letter case does not matter */
    /* Makes a scene of the file at scope->path, for the caller to destroy. */
    floret_scene *(*read_scene)(const struct importer *table, const file_scope *scope,
                                floret_error *err);
    /* Fills in an empty `result` from a scene's "formula", which is a path or an object with "name"
     * and "source". The caller releases the result whether or not this succeeds. This is NULL for
     * a format that cannot serve as a formula. */
    bool (*read_formula)(const json_t *spec, const file_scope *scope, imported_formula *result,
                         floret_error *err);
} importer;

/* Returns the row that opens a file of this name. */
const importer *importer_for(const importer *table, const char *path);

/* Whether this is a table's last row. */
bool importer_is_fallback(const importer *row);

/* Calls read_formula of the row that takes the name in `spec`. */
bool importer_read_formula(const importer *table, const json_t *spec, const file_scope *scope,
                           imported_formula *result, floret_error *err);

#endif
