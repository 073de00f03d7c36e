/* Writing OpenEXR files: floats, ZIP-compressed. */
#ifndef FLORET_IMAGE_EXR_H
#define FLORET_IMAGE_EXR_H

#include "floret.h"

/* tinyexr holds the whole file in memory, several times over. */
enum { EXR_MAX_PIXELS = 1 << 27 };

/* One channel becomes Y, and three become R, G and B. */
bool exr_write_image(FILE *stream, const floret_image *image, floret_error *err);

#endif
