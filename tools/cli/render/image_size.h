/* The size of an image that Floret wrote, read without decoding its pixels. */
#ifndef FLORET_CLI_IMAGE_SIZE_H
#define FLORET_CLI_IMAGE_SIZE_H

#include <floret.h>

/* Returns the size of a JPEG, PFM or EXR file in pixels. Returns zeros if the file does not have
 * that format, or is a JPEG or PFM that was cut short. */
floret_extent read_image_size(const char *path, floret_format format);

/* Whether a PNG file has its last chunk. */
bool png_is_whole(const char *path);

#endif
