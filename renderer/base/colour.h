/* Colour spaces on the host. */
#ifndef FLORET_BASE_COLOUR_H
#define FLORET_BASE_COLOUR_H

#include <stdint.h>

double srgb_decode(double encoded);
/* Both clip to the range from 0 to 1. */
double srgb_encode(double linear);
uint8_t srgb_encode_byte(double linear);

/* From lightness (0 to 1), chroma and hue (degrees) in Ottosson's Oklab, clipped to sRGB. */
void oklch_to_srgb(double lightness, double chroma, double hue, uint8_t rgb[3]);

enum { PALETTE_COLOURS = 256 };

/* Perceived lightness rises evenly from near black to near white, so the scale reads the same in
 * grey and to colour-blind eyes. The hue turns from blue through red to yellow. */
void heat_colour(int level, uint8_t rgb[3]);
/* Neighbouring indices are far apart. */
void lane_colour(int index, uint8_t rgb[3]);

#endif
