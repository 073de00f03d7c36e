/* Reads an OpenEXR file as an environment image. */
#ifndef FLORET_IMAGE_EXR_READ_H
#define FLORET_IMAGE_EXR_READ_H

#include "base/text.h"

/* Returns whether the bytes start as those of an OpenEXR file do. */
bool exr_has_signature(const text *file);

/* Returns the display window, or a cube map resampled to latitude and longitude, as three channels
 * of floats in Rec. 709. The caller destroys the image. */
floret_image *exr_read(const text *file, floret_error *err);

#endif
