#include "image/exr_write.h"

#include "image/image.h"
#include "image/openexr.h"
#include "platform/file.h"

enum { MAX_CHANNELS = 12 };

/* Channels without an image are left out. */
static bool write_channels(FILE *stream, const char *name,
                           const openexr_channel channels[MAX_CHANNELS], floret_rect region,
                           floret_extent full_size, floret_error *err)
{
    openexr_channel present[MAX_CHANNELS];
    size_t count = 0;
    for (size_t i = 0; i < MAX_CHANNELS; i++)
        if (channels[i].image) present[count++] = channels[i];
    if (count == 0)
        return FAIL(err, "%s: the result has no linear, alpha, depth, normal or position layer",
                    name);

    text file = {0};
    bool ok = openexr_encode(present, count, region, full_size, &file, err);
    if (!ok) {
        error_prefix(err, "%s", name);
    } else {
        fwrite(file.data, 1, file.length, stream);
        if (fflush(stream) != 0 || ferror(stream)) ok = file_write_failed(name, err);
    }
    text_free(&file);
    return ok;
}

bool exr_write_image(FILE *stream, const char *name, const floret_image *image, floret_rect region,
                     floret_extent full_size, floret_error *err)
{
    const openexr_channel grey[MAX_CHANNELS] = {{"Y", image, 0}};
    const openexr_channel rgb[MAX_CHANNELS] = {{"R", image, 0}, {"G", image, 1}, {"B", image, 2}};
    return write_channels(stream, name, image->channels == 1 ? grey : rgb, region, full_size, err);
}

/* All the rows share one in memory. */
static floret_image *create_opaque_alpha(floret_extent size, floret_error *err)
{
    floret_image *image = image_create((floret_extent){size.width, 1}, 1, true, err);
    if (!image) return NULL;
    for (uint32_t x = 0; x < size.width; x++)
        ((float *)image->pixels)[x] = 1;
    image->height = size.height;
    image->row_bytes = 0;
    return image;
}

bool floret_result_write_exr(const floret_result *result, FILE *stream, const char *name,
                             floret_error *err)
{
    const floret_image *light = floret_result_layer(result, FLORET_LAYER_LINEAR);
    const floret_image *coverage = floret_result_layer(result, FLORET_LAYER_ALPHA);
    const floret_image *normal = floret_result_layer(result, FLORET_LAYER_NORMAL);
    const floret_image *position = floret_result_layer(result, FLORET_LAYER_POSITION);

    /* Colour in OpenEXR is premultiplied by A. If a lit sky had A = 0, a compositor would add the
     * sky to whatever lies behind it. */
    floret_image *opaque = NULL;
    if (coverage && !result->is_transparent) {
        opaque = create_opaque_alpha(image_size(coverage), err);
        if (!opaque) return false;
    }
    const openexr_channel channels[MAX_CHANNELS] = {
        {"R", light, 0},
        {"G", light, 1},
        {"B", light, 2},
        {"A", opaque ? opaque : coverage, 0},
        {"coverage", opaque ? coverage : NULL, 0},
        {"Z", floret_result_layer(result, FLORET_LAYER_DEPTH), 0},
        {"normal.X", normal, 0},
        {"normal.Y", normal, 1},
        {"normal.Z", normal, 2},
        {"position.X", position, 0},
        {"position.Y", position, 1},
        {"position.Z", position, 2}};
    const floret_settings *settings = result->settings;
    floret_extent full_size = {settings->width, settings->height};
    bool ok = write_channels(stream, name, channels, settings->region, full_size, err);
    floret_image_destroy(&opaque);
    return ok;
}
