/* Converts linear RGB from other primaries to those of Rec. 709, in which Floret renders. */
#ifndef FLORET_IMAGE_PRIMARIES_H
#define FLORET_IMAGE_PRIMARIES_H

#include "floret.h"

/* Coordinates in the CIE 1931 xy diagram. */
typedef struct chromaticity {
    double x, y;
} chromaticity;

typedef struct colour_space {
    chromaticity red, green, blue;
    chromaticity white;   /* the colour of equal red, green and blue */
    chromaticity neutral; /* the colour that is meant to look white; usually the same */
} colour_space;

/* Rec. 709's primaries, with the D65 white point. */
extern const colour_space colour_space_rec709;
/* The channels are CIE X, Y and Z, and equal amounts of them look white. */
extern const colour_space colour_space_xyz;

/* Whether two spaces have the same primaries and white, to the digits that files store. */
bool colour_space_matches(const colour_space *a, const colour_space *b);

/* Converts three channels of floats in place, and adapts the neutral colour to D65 by the Bradford
 * transform. An image that is in Rec. 709 already stays exactly as it is. */
bool primaries_convert_to_rec709(floret_image *image, const colour_space *from, floret_error *err);

#endif
