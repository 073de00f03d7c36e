/* A PNG or JPEG image with its mipmaps, as shaders/core/texture.glsl reads it. */
#ifndef FLORET_IMAGE_TEXTURE_H
#define FLORET_IMAGE_TEXTURE_H

#include "floret.h"

#include <stdatomic.h>

enum {
    TEXTURE_MAX_SIDE = 4096,       /* a larger image is halved until it fits */
    TEXTURE_MAX_FILE_SIDE = 16384, /* an image larger than this is refused */
};

/* A texture never changes once it is made, so copies of a scene share it, and count their
 * references. */
typedef struct texture {
    atomic_int references;
    uint64_t file_hash; /* XXH3 of the file's bytes */
    floret_extent size;
    size_t texel_count; /* of all the levels */
    /* Red, green, blue and alpha as the file has them, in rows from the top. Each level follows the
     * one before, at half its size rounded down, until one texel is left. */
    uint8_t texels[][4];
} texture;

/* Returns whether the name ends in .png, .jpg or .jpeg. */
bool texture_has_ending(const char *path);

/* Reads the file, whatever its name. The caller releases the result. */
texture *texture_load(const char *path, floret_error *err);

/* These add a reference and drop one. The last release frees the texture. Both accept NULL. */
texture *texture_retain(texture *t);
void texture_release(texture **t);

#endif
