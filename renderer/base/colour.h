/* Colour spaces on the host. */
#ifndef FLORET_BASE_COLOUR_H
#define FLORET_BASE_COLOUR_H

#include <stdint.h>

/* Converts one channel from sRGB's encoding, 0 to 1, to linear light. */
double srgb_decode(double encoded);

/* These convert back, to a number from 0 to 1 or to a byte. Light outside that range is clipped. */
double srgb_encode(double linear);
uint8_t srgb_encode_byte(double linear);

/* Returns the luminance of linear light that has sRGB's primaries. */
double luminance_of(const double rgb[3]);

/* Converts lightness (0 to 1), chroma and hue (degrees) in Ottosson's Oklab to sRGB bytes, clipping
 * each. */
void oklch_to_srgb(double lightness, double chroma, double hue, uint8_t rgb[3]);

/* These convert between red, green and blue, and hue, saturation and value. All run from 0 to 1,
 * and a hue above that goes round again. */
void rgb_to_hsv(const double rgb[3], double hsv[3]);
void hsv_to_rgb(const double hsv[3], double rgb[3]);

enum { PALETTE_COLOURS = 256 };

/* Gives the sRGB colour of a heatmap's level, from 0 to PALETTE_COLOURS - 1. Perceived lightness
 * rises evenly from near black to near white, so the scale reads the same in grey and to
 * colour-blind eyes. The hue turns from blue through red to yellow. */
void heat_colour(int level, uint8_t rgb[3]);

/* Gives the sRGB colour by which a picture of the lanes layer marks the pixels of one subgroup. The
 * hue advances by the golden angle, so neighbouring indices look very different. */
void lane_colour(int index, uint8_t rgb[3]);

#endif
