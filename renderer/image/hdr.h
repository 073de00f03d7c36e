/* The limits on high dynamic range images that are read from files. */
#ifndef FLORET_IMAGE_HDR_H
#define FLORET_IMAGE_HDR_H

#include "base/error.h"

enum { HDR_MAX_WIDTH = 16384, HDR_MAX_HEIGHT = 8192 };
/* Any shape with no more pixels than that is accepted. */
enum { HDR_MAX_PIXELS = HDR_MAX_WIDTH * HDR_MAX_HEIGHT };

/* Refuses a size beyond those limits. Call it before any pixel is decoded, so that a small file
 * cannot claim all the memory. `what` names the size in the message. */
static inline bool hdr_check_size(const char *what, int64_t width, int64_t height,
                                  floret_error *err)
{
    if (width > 0 && height > 0 && width <= HDR_MAX_PIXELS / height) return true;
    return REFUSE(err, "found the %s %jdx%jd, but the limit is 1 to %d pixels, such as %dx%d", what,
                  (intmax_t)width, (intmax_t)height, HDR_MAX_PIXELS, HDR_MAX_WIDTH, HDR_MAX_HEIGHT);
}

/* Real files hold NaN and infinities, which would spread through every sum that they enter. This
 * turns NaN into zero and limits the rest to a magnitude that is far beyond the sun's. */
static inline float hdr_finite(float value)
{
    const float max = 1e9F;
    if (value > 0) return MIN(value, max);
    return value < 0 ? MAX(value, -max) : 0;
}

/* Does the same, and also turns a negative value into zero. */
static inline float hdr_radiance(float value)
{
    return value > 0 ? hdr_finite(value) : 0;
}

#endif
