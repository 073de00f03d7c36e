/* Floret's C interface to the OpenEXR library. openexr.cpp implements it and lets no exception out.
 * In a build without OpenEXR, openexr_absent.c takes its place and refuses every call. */
#ifndef FLORET_IMAGE_OPENEXR_H
#define FLORET_IMAGE_OPENEXR_H

#include "base/text.h"
#include "image/primaries.h"

/* Refuses if this build has no OpenEXR. */
bool openexr_require(floret_error *err);

/* A rectangle in the file's pixel space, with y pointing down. Both bounds are inclusive. */
typedef struct openexr_window {
    int32_t min_x, min_y, max_x, max_y;
} openexr_window;

typedef struct openexr_picture {
    floret_image *image; /* the data window, as three channels of floats; the caller destroys it */
    openexr_window data_window, display_window; /* both are within hdr_check_size's limit */
    colour_space primaries;
    bool is_cube_map;
} openexr_picture;

/* Decodes the colour of a file at its full resolution. docs/environments.md says which part and
 * layer that is. */
bool openexr_decode(const text *file, openexr_picture *picture, floret_error *err);

typedef struct openexr_channel {
    const char *name;
    /* Floats, as large as the data window. With a `row_bytes` of zero, one row serves for all. */
    const floret_image *image;
    uint32_t index; /* among the image's channels */
} openexr_channel;

/* Fills an empty `file` with ZIP-compressed scanlines of floats. The data window is `region`, and
 * the display window is `full_size` from the origin. */
bool openexr_encode(const openexr_channel *channels, size_t count, floret_rect region,
                    floret_extent full_size, text *file, floret_error *err);

#endif
