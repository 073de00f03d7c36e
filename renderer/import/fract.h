/* Opens the scenes of Mandelbulber 2. docs/mandelbulber.md says what is taken over. */
#ifndef FLORET_IMPORT_FRACT_H
#define FLORET_IMPORT_FRACT_H

#include "scene/importer.h"

/* The read_scene function of this format. */
floret_scene *fract_read_scene(const importer *table, const file_scope *scope, floret_error *err);

#endif
