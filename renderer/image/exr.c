#include "image/exr.h"

#include "base/file.h"
#include "image/image.h"

#include <stdlib.h>
#include <tinyexr.h>

enum { MAX_CHANNELS = 11 };

typedef struct channel {
    const char *name;
    const floret_image *image; /* NULL leaves the channel out */
    uint32_t index;
} channel;

static float *copy_plane(const channel *c, floret_error *err)
{
    float *plane = allocate((size_t)c->image->width * c->image->height, sizeof *plane, err),
          *to = plane;
    for (uint32_t y = 0; plane && y < c->image->height; y++)
        for (size_t x = 0; x < c->image->width; x++)
            *to++ = ((const float *)image_row(c->image, y))[x * c->image->channels + c->index];
    return plane;
}

/* The format wants the channels in the order of their names. */
static bool write_channels(FILE *stream, const channel *channels, size_t count, floret_error *err)
{
    EXRChannelInfo names[MAX_CHANNELS] = {0};
    unsigned char *planes[MAX_CHANNELS];
    int types[MAX_CHANNELS], used = 0;
    EXRImage image;
    InitEXRImage(&image);
    bool ok = true;
    for (const channel *c = channels; ok && c < channels + count; c++) {
        if (!c->image) continue;
        snprintf(names[used].name, sizeof names[used].name, "%s", c->name);
        types[used] = TINYEXR_PIXELTYPE_FLOAT;
        planes[used] = (unsigned char *)copy_plane(c, err);
        ok = planes[used++] != NULL;
        image.width = (int)c->image->width;
        image.height = (int)c->image->height;
    }
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = image.num_channels = used;
    header.channels = names;
    header.pixel_types = header.requested_pixel_types = types;
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    image.images = planes;
    unsigned char *file = NULL;
    const char *problem = NULL;
    size_t length = ok && used ? SaveEXRImageToMemory(&image, &header, &file, &problem) : 0;
    if (length) fwrite(file, 1, length, stream);
    if (ok && !length)
        ok = FAIL(err, "cannot encode an OpenEXR file: %s", problem ? problem : "no layers");
    FreeEXRErrorMessage(problem);
    free(file);
    while (used > 0)
        free(planes[--used]);
    return ok;
}

bool exr_write_image(FILE *stream, const floret_image *image, floret_error *err)
{
    if (image->channels == 1) return write_channels(stream, &(channel){"Y", image, 0}, 1, err);
    return write_channels(stream, (channel[]){{"B", image, 2}, {"G", image, 1}, {"R", image, 0}}, 3,
                          err);
}

bool floret_result_write_exr(const floret_result *result, FILE *stream, const char *name,
                             floret_error *err)
{
    const floret_image *light = floret_result_layer(result, FLORET_LAYER_LINEAR);
    const floret_image *normal = floret_result_layer(result, FLORET_LAYER_NORMAL);
    const floret_image *position = floret_result_layer(result, FLORET_LAYER_POSITION);
    const channel channels[MAX_CHANNELS] = {
        {"A", floret_result_layer(result, FLORET_LAYER_ALPHA), 0},
        {"B", light, 2},
        {"G", light, 1},
        {"R", light, 0},
        {"Z", floret_result_layer(result, FLORET_LAYER_DEPTH), 0},
        {"normal.X", normal, 0},
        {"normal.Y", normal, 1},
        {"normal.Z", normal, 2},
        {"position.X", position, 0},
        {"position.Y", position, 1},
        {"position.Z", position, 2}};
    return write_channels(stream, channels, MAX_CHANNELS, err) &&
           (!ferror(stream) || file_write_failed(name, err));
}
