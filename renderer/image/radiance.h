/* Decodes Radiance picture files, which usually end in .hdr. */
#ifndef FLORET_IMAGE_RADIANCE_H
#define FLORET_IMAGE_RADIANCE_H

#include "base/text.h"

/* Returns whether the bytes start as those of a Radiance file do. */
bool radiance_has_signature(const text *file);

/* Returns three channels of floats in Rec. 709, upright whatever the file's axis order. The caller
 * destroys the image. */
floret_image *radiance_read(const text *file, floret_error *err);

#endif
