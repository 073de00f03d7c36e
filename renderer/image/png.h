/* PNG, streamed, with strips of rows deflated on all cores as pigz does. The bytes depend
 * only on the pixels, not on the cores or on how the rows arrive. */
#ifndef FLORET_IMAGE_PNG_H
#define FLORET_IMAGE_PNG_H

#include "floret.h"

typedef struct png_encoder png_encoder;

/* Write errors are left in the stream for the caller to find. */
png_encoder *png_create(const floret_writer_desc *desc, floret_error *err);
/* Rows have three or four channels: bytes, or floats for 16 bits. The last row ends the file. */
bool png_add_rows(png_encoder *png, const floret_image *rows, floret_error *err);
void png_destroy(png_encoder **png);

/* The keyword of the iTXt chunk that holds a scene. */
#define PNG_SCENE_KEYWORD "Floret scene"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* That chunk's text, for the caller to free. */
char *png_read_scene(const char *path, size_t max_bytes, floret_error *err);

#endif
