/* 8-bit RGB PNG, streamed, with strips of rows deflated on all cores as pigz does. The bytes depend
 * only on the pixels, not on the cores or on how the rows arrive. */
#ifndef FLORET_IMAGE_PNG_H
#define FLORET_IMAGE_PNG_H

#include "floret.h"

typedef struct png_encoder png_encoder;

/* Write errors are left in the stream for the caller to find. */
png_encoder *png_create(FILE *stream, floret_extent size, floret_error *err);
/* Rows have three or four channels, of which three are kept. The last row ends the file. */
bool png_add_rows(png_encoder *png, const floret_image *rows, floret_error *err);
void png_destroy(png_encoder **png);

#endif
