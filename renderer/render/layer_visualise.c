/* Layers of floats, made fit to look at. */
#include "base/colour.h"
#include "base/error.h"
#include "image/image.h"

#include <math.h>

enum { LANE_COLOURS = 251 };

floret_range floret_finite_range(const floret_image *image)
{
    floret_range range = {.min = INFINITY, .max = -INFINITY};
    for (uint32_t y = 0; y < image->height; y++) {
        const float *row = image_row(image, y);
        for (size_t i = 0; i < (size_t)image->width * image->channels; i++) {
            if (!isfinite(row[i])) continue;
            range.min = fmin(range.min, row[i]);
            range.max = fmax(range.max, row[i]);
        }
    }
    return range;
}

floret_image *floret_image_to_floats(const floret_image *image, floret_error *err)
{
    if (image->is_float) {
        error_set(err, FLORET_BAD_INPUT, "expected an 8-bit image");
        return NULL;
    }
    floret_image *floats = image_create(image_size(image), image->channels, true, err);
    for (uint32_t y = 0; floats && y < image->height; y++) {
        const uint8_t *from = image_row(image, y);
        float *to = image_row(floats, y);
        for (size_t i = 0; i < (size_t)image->width * image->channels; i++)
            to[i] = (float)from[i] / 255;
    }
    return floats;
}

static double saturate(double value)
{
    return fmin(fmax(value, 0), 1);
}

/* The brightness of one channel of a pixel, from 0 to 1. */
static double shade(floret_layer layer, const float *pixel, uint32_t channel, floret_range range)
{
    double value = pixel[channel];
    double along = saturate((value - range.min) / fmax(range.max - range.min, 1e-30));
    switch (layer) {
    case FLORET_LAYER_LINEAR:
    case FLORET_LAYER_EMISSION:
    case FLORET_LAYER_ALBEDO: return srgb_encode(value);
    case FLORET_LAYER_DEPTH: /* The farthest hit stays brighter than a miss. */
        return isfinite(value) ? 1 - 0.85 * along : 0;
    case FLORET_LAYER_NORMAL:
    case FLORET_LAYER_MEAN_NORMAL:
    case FLORET_LAYER_POSITION:
        if (pixel[0] == 0 && pixel[1] == 0 && pixel[2] == 0) return 0; /* a miss */
        return layer == FLORET_LAYER_POSITION ? along : saturate(0.5 + 0.5 * value);
    default: return saturate(value);
    }
}

static floret_image *shaded_picture(const floret_layer_desc *desc, floret_error *err)
{
    const floret_image *values = desc->values;
    floret_image *picture = image_create(image_size(values), 3, desc->as_floats, err);
    if (!picture) return NULL;
    floret_range range = desc->range ? *desc->range : floret_finite_range(values);
    for (uint32_t y = 0; y < values->height; y++) {
        const float *from = image_row(values, y);
        void *to = image_row(picture, y);
        for (size_t i = 0; i < 3 * (size_t)values->width; i++) {
            const float *pixel = from + i / 3 * values->channels;
            double level = shade(desc->layer, pixel, (uint32_t)(i % 3) % values->channels, range);
            if (desc->as_floats)
                ((float *)to)[i] = (float)level;
            else
                ((uint8_t *)to)[i] = (uint8_t)lround(255 * level);
        }
    }
    return picture;
}

/* Gives each whole number a colour of its own. */
static floret_image *numbers_picture(const floret_image *numbers, bool zero_is_black,
                                     floret_error *err)
{
    floret_image *picture = image_create(image_size(numbers), 3, false, err);
    if (!picture) return NULL;
    uint8_t colours[LANE_COLOURS][3];
    for (int i = 0; i < LANE_COLOURS; i++)
        lane_colour(i, colours[i]);
    for (uint32_t y = 0; y < numbers->height; y++) {
        const float *values = image_row(numbers, y);
        uint8_t *row = image_row(picture, y);
        for (size_t x = 0; x < numbers->width; x++) {
            if (zero_is_black && values[x] == 0) continue;
            /* A multiplicative hash gives numbers that are near each other very different
             * colours. */
            uint32_t mixed = (uint32_t)(int64_t)values[x] * 0x9e3779b1U;
            memcpy(row + 3 * x, colours[(mixed ^ (mixed >> 15)) % LANE_COLOURS], 3);
        }
    }
    return picture;
}

static floret_image *counts_picture(const floret_layer_desc *desc, floret_error *err)
{
    floret_heatmap_desc heatmap =
        FLORET_HEATMAP_DESC(.values = desc->values, .max = desc->range ? desc->range->max : 0);
    if (desc->layer != FLORET_LAYER_STEPS) return floret_heatmap(&heatmap, err);
    floret_image *sum = floret_sum_steps(desc->values, FLORET_COUNT_MARCH, err);
    heatmap.values = sum;
    floret_image *picture = sum ? floret_heatmap(&heatmap, err) : NULL;
    floret_image_destroy(&sum);
    return picture;
}

floret_image *floret_layer_visualise(const floret_layer_desc *desc, floret_error *err)
{
    floret_layer_desc d;
    copy_sized(&d, sizeof d, desc);
    const floret_layer_info *info = floret_layer_describe(d.layer);
    if (!info) {
        error_set(err, FLORET_BAD_INPUT, "this version does not know that layer");
        return NULL;
    }
    if (!image_expect_floats(d.values, info->channels, err)) return NULL;
    floret_image *bytes;
    switch (d.layer) {
    case FLORET_LAYER_LANES:
    case FLORET_LAYER_OBJECT:
        bytes = numbers_picture(d.values, d.layer == FLORET_LAYER_OBJECT, err);
        break;
    case FLORET_LAYER_STEPS:
    case FLORET_LAYER_WASTE:
    case FLORET_LAYER_SAMPLES: bytes = counts_picture(&d, err); break;
    default: return shaded_picture(&d, err);
    }
    /* These take their colours from a palette, so floats have nothing finer to hold. */
    if (!bytes || !d.as_floats) return bytes;
    floret_image *floats = floret_image_to_floats(bytes, err);
    floret_image_destroy(&bytes);
    return floats;
}

floret_image *floret_layer_picture(const floret_image *image, floret_layer layer, floret_error *err)
{
    return floret_layer_visualise(&FLORET_LAYER_DESC(.values = image, .layer = layer), err);
}
