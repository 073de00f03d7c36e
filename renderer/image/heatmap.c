/* Heatmaps: counts shown in false colour, with a legend. */
#include "base/colour.h"
#include "base/text.h"
#include "image/draw.h"
#include "platform/number.h"

#include <math.h>

enum { LEGEND_WIDTH = 280, LEGEND_HEIGHT = 46 }; /* in pixels of the font, before the zoom */
/* A region draws the legend at the full image's width, so its height must have a bound. */
enum { MAX_LEGEND_ZOOM = 16 };

static const uint8_t mark_colour[3] = {0, 255, 220}; /* a hue that the scale never takes */

typedef struct colour_scale {
    uint8_t colours[PALETTE_COLOURS][3];
    double max;
} colour_scale;

static const uint8_t *colour_of(const colour_scale *s, double value)
{
    return s->colours[lround(fmin(fmax(value / s->max, 0), 1) * (PALETTE_COLOURS - 1))];
}

floret_image *floret_sum_steps(const floret_image *steps, uint32_t counts, floret_error *err)
{
    if (!image_expect_floats(steps, 3, err)) return NULL;
    floret_image *sum = image_create(image_size(steps), 1, true, err);
    for (uint32_t y = 0; sum && y < sum->height; y++) {
        const float *from = image_row(steps, y);
        float *to = image_row(sum, y);
        for (size_t i = 0; i < (size_t)sum->width * 3; i++)
            if ((counts >> (i % 3)) & 1) to[i / 3] += from[i];
    }
    return sum;
}

static size_t count_above(const floret_image *values, double limit)
{
    size_t count = 0;
    for (uint32_t y = 0; y < values->height; y++) {
        const float *row = image_row(values, y);
        for (uint32_t x = 0; x < values->width; x++)
            count += row[x] > limit;
    }
    return count;
}

double floret_heatmap_max(const floret_image *values)
{
    /* The legend labels each quarter of the scale, so the quarters of these are round too. */
    static const double round_numbers[] = {4, 6, 8, 10, 12, 16, 20, 24, 32};
    /* One pixel in 500 may lie above the scale, so that a few outliers do not darken the rest. */
    size_t allowed = (size_t)values->width * values->height / 500;
    double limit = 0;
    for (int decade = 0; decade < 9; decade++) {
        for (size_t i = 0; i < COUNT_OF(round_numbers); i++) {
            limit = round_numbers[i] * pow(10, decade);
            if (count_above(values, limit) <= allowed) return limit;
        }
    }
    return limit;
}

/* Returns the pixels per font pixel in the legend of a picture of this size. */
static uint32_t legend_zoom(floret_extent size)
{
    uint32_t zoom = MIN(size.width, 2 * size.height) / 600;
    return MIN(MAX(zoom, 1), MAX_LEGEND_ZOOM);
}

floret_rect floret_legend_region(floret_extent size, floret_rect region)
{
    if (region.x + region.width == size.width)
        region.width = MAX(size.width, LEGEND_WIDTH) - region.x;
    if (region.y + region.height == size.height) region.height += LEGEND_HEIGHT * legend_zoom(size);
    return region;
}

/* Fills the image with the legend. */
static void draw_legend(floret_image *image, uint32_t zoom, const colour_scale *s,
                        const floret_heatmap_desc *desc)
{
    static const uint8_t background[3] = {24, 24, 28}, foreground[3] = {235, 235, 235};
    draw_box(image, (floret_rect){0, 0, image->width, image->height}, background);
    uint32_t left = 8 * zoom, length = image->width - 2 * left, right = left + length;
    draw_text(image, left, 5 * zoom, zoom, desc->legend, foreground);
    if (desc->marks) {
        const char *meaning = desc->marks_legend ? desc->marks_legend : "out of steps";
        uint32_t start = right - text_width(meaning, zoom);
        draw_box(image, (floret_rect){start - 11 * zoom, 5 * zoom, 7 * zoom, 7 * zoom},
                 mark_colour);
        draw_text(image, start, 5 * zoom, zoom, meaning, foreground);
    }
    for (uint32_t x = 0; x < length; x++)
        draw_box(image, (floret_rect){left + x, 17 * zoom, 1, 11 * zoom},
                 colour_of(s, s->max * x / (length - 1)));
    for (uint32_t quarter = 0; quarter <= 4; quarter++) {
        uint32_t x = left + (length - zoom) * quarter / 4;
        draw_box(image, (floret_rect){x, 28 * zoom, zoom, 3 * zoom}, foreground);
        char label[40];
        snprintf(label, sizeof label, "%s%s", number_format(s->max * quarter / 4).digits,
                 quarter == 4 ? "+" : "");
        uint32_t width = text_width(label, zoom), shift = quarter == 4 ? width : width / 2;
        draw_text(image, quarter == 0 ? x : x - MIN(x, shift), 34 * zoom, zoom, label, foreground);
    }
}

/* Fills the rows below the values with this region's columns of the legend. */
static bool add_legend(floret_image *image, const colour_scale *s, const floret_heatmap_desc *desc,
                       floret_error *err)
{
    floret_extent size = {MAX(desc->full_size.width, LEGEND_WIDTH),
                          image->height - desc->region.height};
    floret_image *legend = image_create(size, 3, false, err);
    if (!legend) return false;
    draw_legend(legend, legend_zoom(desc->full_size), s, desc);
    floret_image columns = *legend;
    columns.pixels = (uint8_t *)legend->pixels + 3 * (size_t)desc->region.x;
    columns.width = image->width;
    image_put_rows(image, desc->region.height, &columns);
    floret_image_destroy(&legend);
    return true;
}

/* Makes the region the whole image if none is given, and refuses one that does not fit. */
static bool resolve_region(floret_heatmap_desc *desc, floret_error *err)
{
    floret_extent size = image_size(desc->values);
    floret_rect *region = &desc->region;
    if (!desc->full_size.width) {
        desc->full_size = size;
        *region = (floret_rect){.width = size.width, .height = size.height};
    }
    if (region->width != size.width || region->height != size.height)
        return REFUSE(err, "a heatmap's region and values differ in size");
    if ((uint64_t)region->x + region->width > desc->full_size.width ||
        (uint64_t)region->y + region->height > desc->full_size.height)
        return REFUSE(err, "a heatmap's region must lie within the full image");
    return true;
}

floret_image *floret_heatmap(const floret_heatmap_desc *desc, floret_error *err)
{
    floret_heatmap_desc d;
    copy_sized(&d, sizeof d, desc);
    if (!image_expect_floats(d.values, 1, err)) return NULL;
    floret_extent size = image_size(d.values);
    if (d.marks && !image_expect_floats(d.marks, 1, err)) return NULL;
    if (d.marks && (d.marks->width != size.width || d.marks->height != size.height)) {
        error_set(err, FLORET_BAD_INPUT, "a heatmap's marks and values differ in size");
        return NULL;
    }
    if (!resolve_region(&d, err)) return NULL;
    colour_scale s = {.max = d.max > 0 ? d.max : floret_heatmap_max(d.values)};
    for (int i = 0; i < PALETTE_COLOURS; i++)
        heat_colour(i, s.colours[i]);

    floret_rect covered = d.legend ? floret_legend_region(d.full_size, d.region) : d.region;
    floret_image *image =
        image_create((floret_extent){covered.width, covered.height}, 3, false, err);
    if (!image) return NULL;
    for (uint32_t y = 0; y < size.height; y++) {
        const float *values = image_row(d.values, y);
        const float *marks = d.marks ? image_row(d.marks, y) : NULL;
        uint8_t *row = image_row(image, y);
        for (size_t x = 0; x < size.width; x++)
            memcpy(row + 3 * x, marks && marks[x] > 0 ? mark_colour : colour_of(&s, values[x]), 3);
    }
    if (covered.height > size.height && !add_legend(image, &s, &d, err))
        floret_image_destroy(&image);
    return image;
}
