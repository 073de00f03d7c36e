/* The small pictures that the panel shows, each known by a name. They share one texture, and the
 * one that was drawn longest ago makes room for a new one. */
#ifndef FLORET_VIEWER_ATLAS_H
#define FLORET_VIEWER_ATLAS_H

#include "gui.h"

/* No picture is larger than a slot. */
enum { SLOT_WIDTH = 384, SLOT_HEIGHT = 216, SLOTS_PER_SIDE = 8 };

/* Starts as {0}. */
typedef struct atlas {
    uint8_t *pixels; /* RGBA; NULL before the first picture */
    struct atlas_slot {
        uint64_t name_hash;
        floret_extent size; /* zero for a picture that could not be made */
        uint64_t last_use;
    } slots[SLOTS_PER_SIDE * SLOTS_PER_SIDE];
    uint64_t clock;
    bool needs_upload;
} atlas;

/* Decodes a PNG or JPEG file's bytes to RGBA. The pixels are NULL on failure; release them with
 * free(). */
floret_image decode_picture(const void *bytes, size_t length);
floret_image read_picture(const char *path);

/* Keeps a part of a picture. If that has no pixels or the part does not fit, it keeps the name
 * alone. */
void atlas_put(atlas *a, const char *name, const floret_image *picture, floret_rect part);
bool atlas_has(const atlas *a, const char *name);

/* Draws the picture as large as fits in the box. Returns false if there is none. */
bool atlas_draw(atlas *a, const char *name, gui_box box);

/* Call this before drawing a frame. */
bool atlas_upload(atlas *a, floret_live *live, floret_error *err);

void atlas_destroy(atlas *a);

/* The largest box of this shape that fits in the middle of another, in whole pixels. */
gui_box fit_box(floret_extent shape, gui_box room);

#endif
