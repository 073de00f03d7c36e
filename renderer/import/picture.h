/* The scene that a PNG written by Floret carries. */
#ifndef FLORET_IMPORT_PICTURE_H
#define FLORET_IMPORT_PICTURE_H

#include "scene/importer.h"

/* The read_scene function of this format. */
floret_scene *picture_import(const importer *table, const file_scope *scope, floret_error *err);

#endif
