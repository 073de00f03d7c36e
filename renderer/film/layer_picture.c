/* Layers of floats, made fit to look at. */
#include "base/error.h"
#include "film/colour.h"
#include "image/image.h"
#include "trace/band.h"

#include <math.h>

enum { LANE_COLOURS = 251 };

typedef struct range {
    double low, high;
} range;

static range finite_range(const floret_image *image)
{
    range r = {INFINITY, -INFINITY};
    for (uint32_t y = 0; y < image->height; y++) {
        const float *row = image_row(image, y);
        for (size_t i = 0; i < (size_t)image->width * image->channels; i++)
            if (isfinite(row[i])) r = (range){fmin(r.low, row[i]), fmax(r.high, row[i])};
    }
    return r;
}

static uint8_t to_byte(double share)
{
    return (uint8_t)lround(255 * fmin(fmax(share, 0), 1));
}

static uint8_t shade(floret_layer layer, const float *pixel, uint32_t channel, range r)
{
    double value = pixel[channel], along = (value - r.low) / fmax(r.high - r.low, 1e-30);
    switch (layer) {
    case FLORET_LAYER_LINEAR: return srgb_encode_byte(value);
    case FLORET_LAYER_DEPTH: return isfinite(value) ? to_byte(1 - 0.85 * along) : 0;
    case FLORET_LAYER_NORMAL:
    case FLORET_LAYER_POSITION:
        if (pixel[0] == 0 && pixel[1] == 0 && pixel[2] == 0) return 0; /* a miss */
        return to_byte(layer == FLORET_LAYER_NORMAL ? 0.5 + 0.5 * value : along);
    default: return to_byte(value);
    }
}

static void colour_lanes(const floret_image *lanes, floret_image *picture)
{
    uint8_t colours[LANE_COLOURS][3];
    for (int i = 0; i < LANE_COLOURS; i++)
        lane_colour(i, colours[i]);
    for (uint32_t y = 0; y < lanes->height; y++) {
        const float *names = image_row(lanes, y);
        uint8_t *row = image_row(picture, y);
        for (size_t x = 0; x < lanes->width; x++) {
            uint32_t mixed = (uint32_t)names[x] * 0x9e3779b1U;
            memcpy(row + 3 * x, colours[(mixed ^ mixed >> 15) % LANE_COLOURS], 3);
        }
    }
}

static floret_image *steps_picture(const floret_image *steps, floret_error *err)
{
    floret_image *sum = floret_sum_steps(steps, FLORET_COUNT_MARCH, err);
    floret_image *picture = sum ? floret_heatmap(&FLORET_HEATMAP_DESC(.values = sum), err) : NULL;
    floret_image_destroy(&sum);
    return picture;
}

floret_image *floret_layer_picture(const floret_image *image, floret_layer layer, floret_error *err)
{
    if (!image_expect_floats(image, layer_words(layer), err)) return NULL;
    if (layer == FLORET_LAYER_STEPS) return steps_picture(image, err);
    if (layer == FLORET_LAYER_WASTE || layer == FLORET_LAYER_SAMPLES)
        return floret_heatmap(&FLORET_HEATMAP_DESC(.values = image), err);
    floret_image *picture = image_create(image_size(image), 3, false, err);
    if (!picture) return NULL;
    if (layer == FLORET_LAYER_LANES) {
        colour_lanes(image, picture);
        return picture;
    }
    range r = finite_range(image);
    for (uint32_t y = 0; y < image->height; y++) {
        const float *from = image_row(image, y);
        uint8_t *to = image_row(picture, y);
        for (size_t x = 0; x < image->width; x++)
            for (uint32_t c = 0; c < 3; c++)
                to[3 * x + c] = shade(layer, from + x * image->channels, c % image->channels, r);
    }
    return picture;
}
