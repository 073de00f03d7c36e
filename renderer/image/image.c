#include "image/image.h"

#include "base/error.h"

#include <stdlib.h>

floret_image *image_create(floret_extent size, uint32_t channels, bool is_float, floret_error *err)
{
    if ((uint64_t)size.width * size.height > MAX_IMAGE_PIXELS) {
        error_set(err, FLORET_BAD_INPUT,
                  "size: %ux%u is too large to hold in memory (the limit is %d pixels); only a PNG "
                  "of the picture can be larger",
                  size.width, size.height, MAX_IMAGE_PIXELS);
        return NULL;
    }
    size_t row_bytes = (size_t)size.width * channels * (is_float ? sizeof(float) : 1);
    /* One allocation holds the struct and then its pixels. */
    floret_image *image = allocate(1, sizeof *image + row_bytes * size.height, err);
    if (!image) return NULL;
    *image = (floret_image){.width = size.width,
                            .height = size.height,
                            .channels = channels,
                            .is_float = is_float,
                            .row_bytes = row_bytes,
                            .pixels = image + 1};
    return image;
}

void floret_image_destroy(floret_image **image)
{
    free(*image);
    *image = NULL;
}

void image_put_rows(floret_image *image, uint32_t top, const floret_image *rows)
{
    for (uint32_t y = 0; y < rows->height; y++)
        memcpy(image_row(image, top + y), image_row(rows, y), image->row_bytes);
}
