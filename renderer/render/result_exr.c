/* A render's layers as the channels of one OpenEXR file. */
#include "image/exr_write.h"
#include "image/image.h"

/* Returns an image of ones. All its rows share one row of memory. */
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
    const floret_image *albedo = floret_result_layer(result, FLORET_LAYER_ALBEDO);
    const floret_image *mean_normal = floret_result_layer(result, FLORET_LAYER_MEAN_NORMAL);
    const floret_image *emission = floret_result_layer(result, FLORET_LAYER_EMISSION);

    /* Colour in OpenEXR is premultiplied by A. If a lit sky had A = 0, a compositor would add the
     * sky to whatever lies behind it. */
    floret_image *opaque = NULL;
    if (coverage && !result->is_transparent) {
        opaque = create_opaque_alpha(image_size(coverage), err);
        if (!opaque) return false;
    }
    const openexr_channel channels[EXR_MAX_CHANNELS] = {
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
        {"position.Z", position, 2},
        {"albedo.R", albedo, 0},
        {"albedo.G", albedo, 1},
        {"albedo.B", albedo, 2},
        {"mean_normal.X", mean_normal, 0},
        {"mean_normal.Y", mean_normal, 1},
        {"mean_normal.Z", mean_normal, 2},
        {"emission.R", emission, 0},
        {"emission.G", emission, 1},
        {"emission.B", emission, 2},
        {"object", floret_result_layer(result, FLORET_LAYER_OBJECT), 0}};
    const floret_settings *settings = result->settings;
    floret_extent full_size = {settings->width, settings->height};
    bool ok = exr_write_channels(stream, name, channels, settings->region, full_size, err);
    floret_image_destroy(&opaque);
    return ok;
}
