#include "image/read.h"

#include "image/exr_read.h"
#include "image/radiance.h"
#include "platform/file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The largest image takes 2 GiB as four channels of uncompressed floats. */
static const size_t max_file_bytes = (size_t)3 << 30;

static floret_image *decode(const text *file, floret_error *err)
{
    if (exr_has_signature(file)) return exr_read(file, err);
    if (radiance_has_signature(file)) return radiance_read(file, err);
    error_set(err, FLORET_BAD_INPUT, "expected a Radiance .hdr or an OpenEXR .exr image");
    return NULL;
}

floret_image *image_read_hdr(const char *path, uint64_t *file_hash, floret_error *err)
{
    text file = {0};
    floret_image *image = NULL;
    if (file_read(path, max_file_bytes, &file, err)) {
        if (file_hash) *file_hash = XXH3_64bits(text_string(&file), file.length);
        image = decode(&file, err);
        if (!image) error_prefix(err, "%s", path);
    }
    text_free(&file);
    return image;
}
