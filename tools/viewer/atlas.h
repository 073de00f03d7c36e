/* A texture atlas for the thumbnails and variations that the GUI shows. Each picture has a name,
 * and the least recently used one is evicted to make room for a new one. */
#ifndef FLORET_VIEWER_ATLAS_H
#define FLORET_VIEWER_ATLAS_H

#include "gui.h"

/* A slot holds one picture, and its sides are in pixels. */
enum { SLOT_WIDTH = 384, SLOT_HEIGHT = 216, SLOTS_PER_SIDE = 8 };

/* Starts as {0}. */
typedef struct atlas {
    uint8_t *pixels; /* 8-bit RGBA. It is NULL until the first picture is stored. */
    struct atlas_slot {
        uint64_t name_hash;
        floret_extent size; /* Zero for a picture that could not be made. */
        uint64_t last_use;  /* The value of `clock` when it was last stored or drawn. */
    } slots[SLOTS_PER_SIDE * SLOTS_PER_SIDE];
    uint64_t clock;
    bool needs_upload;
} atlas;

/* These decode a PNG or JPEG image to RGBA, from memory or from a file. The pixels are NULL on
 * failure, and the caller releases them with free(). */
floret_image decode_picture(const void *bytes, size_t length);
floret_image read_picture(const char *path);

/* Copies a part of a picture into a slot. If the picture has no pixels or the part does not fit,
 * only the name is stored, so that the caller does not try to make that picture again. */
void atlas_put(atlas *a, const char *name, const floret_image *picture, floret_rect part);
bool atlas_has(const atlas *a, const char *name);

/* Draws the picture as large as fits in the box. Returns false if there is none. */
bool atlas_draw(atlas *a, const char *name, gui_box box);

/* Uploads the atlas to the GPU if it has changed. Call this before drawing a frame. */
bool atlas_upload(atlas *a, floret_live *live, floret_error *err);

void atlas_destroy(atlas *a);

/* Returns the largest box with the aspect ratio of `shape` that fits in `room`. It is centred, and
 * rounded to whole pixels. */
gui_box fit_box(floret_extent shape, gui_box room);

#endif
