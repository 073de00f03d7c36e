#include "image/draw.h"

#include "base/common.h"

#include <stb_easy_font.h>

/* stb_easy_font stops drawing when its buffer is full, so the second only has to be generous. */
enum { MAX_LABEL_BYTES = 80, RECTANGLES_PER_CHARACTER = 12 };

void draw_box(floret_image *image, floret_rect box, const uint8_t rgb[3])
{
    for (uint32_t y = box.y; y < MIN(box.y + box.height, image->height); y++)
        for (size_t x = box.x; x < MIN(box.x + box.width, image->width); x++)
            memcpy((uint8_t *)image_row(image, y) + 3 * x, rgb, 3);
}

static void make_printable(const char *string, char label[MAX_LABEL_BYTES])
{
    snprintf(label, MAX_LABEL_BYTES, "%s", string);
    for (; *label; label++)
        if (*label < ' ' || *label > '~') *label = '?';
}

void draw_text(floret_image *image, uint32_t x, uint32_t y, uint32_t zoom, const char *string,
               const uint8_t rgb[3])
{
    char label[MAX_LABEL_BYTES];
    make_printable(string, label);
    /* The font is made of upright rectangles, each given by its four corners. */
    struct {
        float x, y, z;
        uint8_t colour[4];
    } corners[MAX_LABEL_BYTES * RECTANGLES_PER_CHARACTER][4];
    int count = stb_easy_font_print(0, 0, label, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++) {
        uint32_t left = (uint32_t)corners[i][0].x, top = (uint32_t)corners[i][0].y;
        uint32_t width = (uint32_t)corners[i][2].x - left, height = (uint32_t)corners[i][2].y - top;
        draw_box(image, (floret_rect){x + left * zoom, y + top * zoom, width * zoom, height * zoom},
                 rgb);
    }
}

uint32_t text_width(const char *string, uint32_t zoom)
{
    char label[MAX_LABEL_BYTES];
    make_printable(string, label);
    return (uint32_t)stb_easy_font_width(label) * zoom;
}
