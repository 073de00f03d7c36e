#include "image/exr_read.h"

#include "image/cube_map.h"
#include "image/image.h"
#include "image/openexr.h"

static floret_extent window_size(openexr_window window)
{
    return (floret_extent){.width = (uint32_t)(window.max_x - window.min_x + 1),
                           .height = (uint32_t)(window.max_y - window.min_y + 1)};
}

static float *pixel_at(const floret_image *image, openexr_window window, int32_t x, int32_t y)
{
    return (float *)image_row(image, (uint32_t)(y - window.min_y)) + 3 * (size_t)(x - window.min_x);
}

/* Data outside the display window is cut off, and where there is no data the image is black. */
static floret_image *copy_to_display_window(const openexr_picture *picture, floret_error *err)
{
    openexr_window data = picture->data_window, display = picture->display_window;
    openexr_window overlap = {.min_x = MAX(data.min_x, display.min_x),
                              .min_y = MAX(data.min_y, display.min_y),
                              .max_x = MIN(data.max_x, display.max_x),
                              .max_y = MIN(data.max_y, display.max_y)};
    if (overlap.min_x > overlap.max_x || overlap.min_y > overlap.max_y) {
        error_set(err, FLORET_BAD_INPUT,
                  "the data window (%d %d) - (%d %d) lies outside the display window (%d %d) - "
                  "(%d %d), so the image would be black",
                  data.min_x, data.min_y, data.max_x, data.max_y, display.min_x, display.min_y,
                  display.max_x, display.max_y);
        return NULL;
    }
    floret_image *image = image_create(window_size(display), 3, true, err);
    if (!image) return NULL;
    size_t bytes_per_row = window_size(overlap).width * sizeof(float[3]);
    for (int32_t y = overlap.min_y; y <= overlap.max_y; y++)
        memcpy(pixel_at(image, display, overlap.min_x, y),
               pixel_at(picture->image, data, overlap.min_x, y), bytes_per_row);
    return image;
}

bool exr_has_signature(const text *file)
{
    return strncmp(text_string(file), "v/1\x01", 4) == 0;
}

floret_image *exr_read(const text *file, floret_error *err)
{
    openexr_picture picture;
    if (!openexr_decode(file, &picture, err)) return NULL;
    floret_image *panorama = NULL;
    if (primaries_convert_to_rec709(picture.image, &picture.primaries, err)) {
        /* OpenEXR lays a cube's faces out in the data window, whatever the display window is. */
        if (picture.is_cube_map)
            panorama = cube_map_to_latlong(picture.image, err);
        else if (memcmp(&picture.data_window, &picture.display_window, sizeof(openexr_window)) != 0)
            panorama = copy_to_display_window(&picture, err);
        else
            return picture.image;
    }
    floret_image_destroy(&picture.image);
    return panorama;
}
