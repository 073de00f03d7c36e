/* Images in memory. */
#ifndef FLORET_IMAGE_IMAGE_H
#define FLORET_IMAGE_IMAGE_H

#include "base/error.h"

/* Larger pictures go to a file in bands, and are never whole in memory. */
enum { MAX_IMAGE_PIXELS = 1 << 29 };

/* Returns a zeroed image with no gap between its rows, for the caller to destroy. A channel is a
 * float or a byte. */
floret_image *image_create(floret_extent size, uint32_t channels, bool is_float, floret_error *err);

/* Copies rows of the same width and format, starting at row `top`. */
void image_put_rows(floret_image *image, uint32_t top, const floret_image *rows);

/* Refuses an image that is NULL or has another format. */
static inline bool image_expect_floats(const floret_image *image, uint32_t channels,
                                       floret_error *err)
{
    if (image && image->is_float && image->channels == channels) return true;
    return REFUSE(err, "expected an image with %u channels of floats", channels);
}

static inline floret_extent image_size(const floret_image *image)
{
    return (floret_extent){image->width, image->height};
}

static inline void *image_row(const floret_image *image, uint32_t y)
{
    return (char *)image->pixels + y * image->row_bytes;
}

/* Returns a view of `count` rows from row `top`. It shares the image's pixels, and is not
 * destroyed. */
static inline floret_image image_rows(const floret_image *image, uint32_t top, uint32_t count)
{
    floret_image part = *image;
    part.pixels = image_row(image, top);
    part.height = count;
    return part;
}

#endif
