/* Reads environment images: panoramas of linear light. */
#ifndef FLORET_IMAGE_READ_H
#define FLORET_IMAGE_READ_H

#include "floret.h"

/* Opens a Radiance or an OpenEXR file, whatever its name. The result is a latitude-longitude map
 * with three channels of floats in Rec. 709 primaries; they may be negative or not finite.
 * `file_hash`, which may be NULL, gets the XXH3-64 hash of the file's bytes. */
floret_image *image_read_hdr(const char *path, uint64_t *file_hash, floret_error *err);

#endif
