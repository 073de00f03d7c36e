/* Counts as colours, with a legend. */
#include "base/text.h"
#include "film/colour.h"
#include "image/draw.h"

#include <math.h>

enum { LEGEND_WIDTH = 280, LEGEND_HEIGHT = 46 }; /* in font pixels */

static const uint8_t mark_colour[3] = {0, 255, 220}; /* a hue that the scale never takes */

typedef struct scale {
    uint8_t colours[PALETTE_COLOURS][3];
    double max;
} scale;

static const uint8_t *colour_of(const scale *s, double value)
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
            if (counts >> i % 3 & 1) to[i / 3] += from[i];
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
    /* Each has round quarters, for the legend. */
    static const double round_numbers[] = {4, 6, 8, 10, 12, 16, 20, 24, 32};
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

static void draw_legend(floret_image *image, uint32_t top, uint32_t zoom, const scale *s,
                        const floret_heatmap_desc *desc)
{
    static const uint8_t paper[3] = {24, 24, 28}, ink[3] = {235, 235, 235};
    draw_box(image, (floret_rect){0, top, image->width, image->height - top}, paper);
    uint32_t left = 8 * zoom, length = image->width - 2 * left, right = left + length;
    draw_text(image, left, top + 5 * zoom, zoom, desc->legend, ink);
    if (desc->marks) {
        const char *meaning = desc->marks_legend ? desc->marks_legend : "out of steps";
        uint32_t start = right - text_width(meaning, zoom);
        draw_box(image, (floret_rect){start - 11 * zoom, top + 5 * zoom, 7 * zoom, 7 * zoom},
                 mark_colour);
        draw_text(image, start, top + 5 * zoom, zoom, meaning, ink);
    }
    for (uint32_t x = 0; x < length; x++)
        draw_box(image, (floret_rect){left + x, top + 17 * zoom, 1, 11 * zoom},
                 colour_of(s, s->max * x / (length - 1)));
    for (uint32_t quarter = 0; quarter <= 4; quarter++) {
        uint32_t x = left + (length - zoom) * quarter / 4;
        draw_box(image, (floret_rect){x, top + 28 * zoom, zoom, 3 * zoom}, ink);
        char label[40];
        snprintf(label, sizeof label, "%s%s", number_format(s->max * quarter / 4).digits,
                 quarter == 4 ? "+" : "");
        uint32_t width = text_width(label, zoom), shift = quarter == 4 ? width : width / 2;
        draw_text(image, quarter == 0 ? x : x - MIN(x, shift), top + 34 * zoom, zoom, label, ink);
    }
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
    scale s = {.max = d.max > 0 ? d.max : floret_heatmap_max(d.values)};
    for (int i = 0; i < PALETTE_COLOURS; i++)
        heat_colour(i, s.colours[i]);

    uint32_t zoom = MAX(1, MIN(size.width, 2 * size.height) / 600);
    floret_extent whole = size;
    if (d.legend)
        whole = (floret_extent){MAX(size.width, LEGEND_WIDTH), size.height + LEGEND_HEIGHT * zoom};
    floret_image *image = image_create(whole, 3, false, err);
    if (!image) return NULL;
    for (uint32_t y = 0; y < size.height; y++) {
        const float *values = image_row(d.values, y),
                    *marks = d.marks ? image_row(d.marks, y) : NULL;
        uint8_t *row = image_row(image, y);
        for (size_t x = 0; x < size.width; x++)
            memcpy(row + 3 * x, marks && marks[x] > 0 ? mark_colour : colour_of(&s, values[x]), 3);
    }
    if (d.legend) draw_legend(image, size.height, zoom, &s, &d);
    return image;
}
