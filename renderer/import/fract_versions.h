/* The keys of Mandelbulber's scenes have changed their names and meanings over its versions. */
#ifndef FLORET_IMPORT_FRACT_VERSIONS_H
#define FLORET_IMPORT_FRACT_VERSIONS_H

#include "import/fract_file.h"

/* Rewrites the keys of a file of any version as the newest would have them. Only `fov` keeps its
 * version's meaning. */
void fract_upgrade(fract_file *file);

#endif
