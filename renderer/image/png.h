/* Floret's own PNG encoder, and the reader of the scene that it stores.
 *
 * stb_image_write builds a whole 8-bit file in memory, on one core and without metadata. This
 * encoder takes rows as they are rendered, writes 16 bits and text chunks, and deflates strips of
 * rows on all cores, as pigz does. Its bytes depend only on the pixels, not on the cores or on how
 * the rows arrive. */
#ifndef FLORET_IMAGE_PNG_H
#define FLORET_IMAGE_PNG_H

#include "floret.h"

typedef struct png_encoder png_encoder;

/* Writes the header and the metadata, and returns an encoder for the caller to destroy. The stream
 * stays the caller's. Write errors, here and below, are left in it for the caller to find. */
png_encoder *png_create(const floret_writer_desc *desc, floret_error *err);

/* Adds the next rows from the top, which have three or four channels: bytes, or floats from 0 to 1
 * for 16 bits. The image's last row ends the file. */
bool png_add_rows(png_encoder *png, const floret_image *rows, floret_error *err);

/* Frees the encoder and clears the pointer, which may be NULL already. */
void png_destroy(png_encoder **png);

/* The keyword of the iTXt chunk that holds a scene. */
#define PNG_SCENE_KEYWORD "Floret scene"
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* Returns the text of that chunk, for the caller to free. A file without one is refused. */
char *png_read_scene(const char *path, size_t max_bytes, floret_error *err);

#endif
