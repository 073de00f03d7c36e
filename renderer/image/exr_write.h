/* Writes images and render results as OpenEXR files of ZIP-compressed floats. */
#ifndef FLORET_IMAGE_EXR_WRITE_H
#define FLORET_IMAGE_EXR_WRITE_H

#include "floret.h"

/* A render's layers and the encoded file are whole in memory, with 44 bytes per pixel each. */
enum { EXR_MAX_PIXELS = 1 << 27 };

/* One channel becomes Y, and three become R, G and B. The image lies at `region` within a display
 * window of `full_size`. `name` is for messages. */
bool exr_write_image(FILE *stream, const char *name, const floret_image *image, floret_rect region,
                     floret_extent full_size, floret_error *err);

#endif
