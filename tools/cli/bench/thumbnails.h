/* Small copies of layers, so that a report of many rows stays small. The result is NULL if the
 * image is NULL or memory runs out. */
#ifndef FLORET_CLI_THUMBNAILS_H
#define FLORET_CLI_THUMBNAILS_H

#include <floret.h>

/* Averages boxes of pixels, so that neither side is above 400. */
floret_image *thumbnail_shrink(const floret_image *image);

/* Cuts out up to 128x128 pixels near the middle. */
floret_image *thumbnail_crop(const floret_image *image);

/* The library did not allocate a thumbnail, so floret_image_destroy must not free it. */
void thumbnail_destroy(floret_image **image);

#endif
