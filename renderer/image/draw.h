/* Boxes and text on a three-channel 8-bit image, clipped to it. */
#ifndef FLORET_IMAGE_DRAW_H
#define FLORET_IMAGE_DRAW_H

#include "image/image.h"

void draw_box(floret_image *image, floret_rect box, const uint8_t rgb[3]);

/* Draws a line of text with its top left corner at x and y. Capitals are 7 * zoom pixels high.
 * Whatever is not printable ASCII shows as a question mark. */
void draw_text(floret_image *image, uint32_t x, uint32_t y, uint32_t zoom, const char *string,
               const uint8_t rgb[3]);

/* Returns the width in pixels that draw_text gives the string. */
uint32_t text_width(const char *string, uint32_t zoom);

#endif
