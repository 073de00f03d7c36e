#include "image/exr_write.h"

#include "image/image.h"
#include "platform/file.h"

bool exr_write_channels(FILE *stream, const char *name,
                        const openexr_channel channels[EXR_MAX_CHANNELS], floret_rect region,
                        floret_extent full_size, floret_error *err)
{
    openexr_channel present[EXR_MAX_CHANNELS];
    size_t count = 0;
    for (size_t i = 0; i < EXR_MAX_CHANNELS; i++)
        if (channels[i].image) present[count++] = channels[i];
    if (count == 0)
        return FAIL(err,
                    "%s: the result has no linear, alpha, depth, normal, position, albedo or "
                    "mean-normal layer",
                    name);

    text file = {0};
    bool ok = openexr_encode(present, count, region, full_size, &file, err);
    if (!ok) {
        error_prefix(err, "%s", name);
    } else {
        fwrite(file.data, 1, file.length, stream);
        ok = file_flush(stream, name, err);
    }
    text_free(&file);
    return ok;
}

bool exr_write_image(FILE *stream, const char *name, const floret_image *image, floret_rect region,
                     floret_extent full_size, floret_error *err)
{
    const openexr_channel grey[EXR_MAX_CHANNELS] = {{"Y", image, 0}};
    const openexr_channel rgb[EXR_MAX_CHANNELS] = {
        {"R", image, 0}, {"G", image, 1}, {"B", image, 2}};
    return exr_write_channels(stream, name, image->channels == 1 ? grey : rgb, region, full_size,
                              err);
}
