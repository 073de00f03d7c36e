/* Reading images of light. */
#ifndef FLORET_IMAGE_READ_H
#define FLORET_IMAGE_READ_H

#include "floret.h"

enum { MAX_HDR_PIXELS = 16384 * 8192, MAX_HDR_BYTES = 1536 << 20 };

/* Opens a Radiance .hdr or an OpenEXR file, whatever its name, as three channels of floats.
 * `file_hash`, which may be NULL, gets the XXH3 hash of the file's bytes. */
floret_image *image_read_hdr(const char *path, uint64_t *file_hash, floret_error *err);

#endif
