/* Writes images as OpenEXR files of ZIP-compressed floats. */
#ifndef FLORET_IMAGE_EXR_WRITE_H
#define FLORET_IMAGE_EXR_WRITE_H

#include "image/openexr.h"

/* A render's layers and the encoded file are whole in memory, with 84 bytes per pixel each. */
enum { EXR_MAX_PIXELS = 1 << 27 };

/* Writes an image of floats. One channel becomes Y, and three become R, G and B. The image lies at
 * `region` within a display window of `full_size`. `name` is for messages. */
bool exr_write_image(FILE *stream, const char *name, const floret_image *image, floret_rect region,
                     floret_extent full_size, floret_error *err);

enum { EXR_MAX_CHANNELS = 22 };

/* Does the same for named channels of several images. A channel without an image is left out. */
bool exr_write_channels(FILE *stream, const char *name,
                        const openexr_channel channels[EXR_MAX_CHANNELS], floret_rect region,
                        floret_extent full_size, floret_error *err);

#endif
