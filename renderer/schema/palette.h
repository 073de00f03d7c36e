/* Other programs' palettes: Fractint's .map, Ultra Fractal's .ugr and GIMP's .ggr. */
#ifndef FLORET_SCHEMA_PALETTE_H
#define FLORET_SCHEMA_PALETTE_H

#include "floret.h"

/* If `name` names a palette, this returns the length of the file's path within it, and otherwise
 * zero. A .ugr file holds several gradients, and "FILE.ugr#NAME" chooses one. */
size_t palette_file_length(const char *name);

/* Reads the file at `path`. `entry` is the name of a gradient in a .ugr file, or "" for its
 * first. */
bool palette_read(const char *path, const char *entry, floret_stops *result, floret_error *err);

#endif
