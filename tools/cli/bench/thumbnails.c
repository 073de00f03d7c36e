#include "thumbnails.h"

#include <stdlib.h>
#include <string.h>

enum { THUMBNAIL_SIDE = 400, CROP_SIDE = 128, CROP_GRID = 128 };

static floret_image *create_like(const floret_image *image, uint32_t width, uint32_t height)
{
    size_t row_bytes = (size_t)width * image->channels * (image->is_float ? sizeof(float) : 1);
    floret_image *copy = calloc(1, sizeof *copy + row_bytes * height);
    if (copy)
        *copy = (floret_image){.width = width,
                               .height = height,
                               .channels = image->channels,
                               .is_float = image->is_float,
                               .row_bytes = row_bytes,
                               .pixels = copy + 1};
    return copy;
}

static float box_mean(const floret_image *image, floret_rect box, size_t channel)
{
    float sum = 0;
    for (size_t y = box.y; y < box.y + box.height; y++) {
        const void *line = (const char *)image->pixels + y * image->row_bytes;
        for (size_t x = box.x; x < box.x + box.width; x++) {
            size_t at = x * image->channels + channel;
            sum += image->is_float ? ((const float *)line)[at] : (float)((const uint8_t *)line)[at];
        }
    }
    return sum / (float)(box.width * box.height);
}

static uint32_t min_of(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

floret_image *thumbnail_shrink(const floret_image *image)
{
    if (!image) return NULL;
    uint32_t longest = image->width > image->height ? image->width : image->height;
    uint32_t factor = (longest + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    floret_rect box = {.width = min_of(factor, image->width),
                       .height = min_of(factor, image->height)};
    floret_image *small = create_like(image, image->width / box.width, image->height / box.height);
    for (size_t i = 0; small && i < (size_t)small->width * small->height * small->channels; i++) {
        box.x = (uint32_t)(i / small->channels % small->width) * box.width;
        box.y = (uint32_t)(i / small->channels / small->width) * box.height;
        float mean = box_mean(image, box, i % small->channels);
        if (small->is_float)
            ((float *)small->pixels)[i] = mean;
        else
            ((uint8_t *)small->pixels)[i] = (uint8_t)(mean + 0.5F);
    }
    return small;
}

/* The crop starts at a multiple of CROP_GRID, where workgroups of the usual layouts start too. */
floret_image *thumbnail_crop(const floret_image *image)
{
    if (!image) return NULL;
    floret_image *crop =
        create_like(image, min_of(CROP_SIDE, image->width), min_of(CROP_SIDE, image->height));
    if (!crop) return NULL;
    size_t left = (size_t)(image->width - crop->width) / 2 / CROP_GRID * CROP_GRID;
    size_t top = (size_t)(image->height - crop->height) / 2 / CROP_GRID * CROP_GRID;
    for (size_t y = 0; y < crop->height; y++)
        memcpy((char *)crop->pixels + y * crop->row_bytes,
               (const char *)image->pixels + (top + y) * image->row_bytes +
                   left * crop->row_bytes / crop->width,
               crop->row_bytes);
    return crop;
}

void thumbnail_destroy(floret_image **image)
{
    free(*image);
    *image = NULL;
}
