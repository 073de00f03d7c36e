/* The file formats that floret_scene_open reads. A new format needs a row in this table, and files
 * of its own in this folder. scene/importer.h describes a row. */
#ifndef FLORET_IMPORT_IMPORTERS_H
#define FLORET_IMPORT_IMPORTERS_H

#include "scene/importer.h"

extern const importer importer_table[];

#endif
