#include "image/texture.h"

#include "base/colour.h"
#include "platform/file.h"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_FILE_BYTES = 1 << 30 };

typedef uint8_t texel[4];

bool texture_has_ending(const char *path)
{
    return ends_with_ignoring_case(path, ".png") || ends_with_ignoring_case(path, ".jpg") ||
           ends_with_ignoring_case(path, ".jpeg");
}

static floret_extent half_of(floret_extent size)
{
    return (floret_extent){MAX(size.width / 2, 1), MAX(size.height / 2, 1)};
}

static size_t area_of(floret_extent size)
{
    return (size_t)size.width * size.height;
}

/* Makes the next mip level, in which each texel is the mean of four. It averages in linear light,
 * so that a texture is as bright from afar as from near. `to` may be `from`. */
static void downsample(texel *from, floret_extent size, texel *to)
{
    double linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = srgb_decode(i / 255.0);
    floret_extent half = half_of(size);
    for (size_t y = 0; y < half.height; y++) {
        for (size_t x = 0; x < half.width; x++, to++) {
            double sum[4] = {0};
            for (size_t i = 0; i < 4; i++) {
                const uint8_t *t = from[MIN(2 * y + i / 2, size.height - 1) * size.width +
                                        MIN(2 * x + i % 2, size.width - 1)];
                for (size_t channel = 0; channel < 4; channel++)
                    sum[channel] += channel < 3 ? linear[t[channel]] : t[channel];
            }
            for (size_t channel = 0; channel < 3; channel++)
                (*to)[channel] = srgb_encode_byte(sum[channel] / 4);
            (*to)[3] = (uint8_t)(sum[3] / 4 + 0.5);
        }
    }
}

/* Returns a texture of the pixels with all its mip levels. It may overwrite `pixels`. */
static texture *create_with_mipmaps(texel *pixels, floret_extent size, floret_error *err)
{
    for (; MAX(size.width, size.height) > TEXTURE_MAX_SIDE; size = half_of(size))
        downsample(pixels, size, pixels);
    size_t count = 1;
    for (floret_extent level = size; area_of(level) > 1; level = half_of(level))
        count += area_of(level);
    texture *t = allocate(1, sizeof *t + count * sizeof(texel), err);
    if (!t) return NULL;
    t->references = 1;
    t->size = size;
    t->texel_count = count;
    memcpy(t->texels, pixels, area_of(size) * sizeof(texel));
    for (texel *level = t->texels; area_of(size) > 1; level += area_of(size), size = half_of(size))
        downsample(level, size, level + area_of(size));
    return t;
}

/* stb reads more formats than these two, and some of them take almost any bytes for an image. */
static bool has_signature(const text *file)
{
    return file->length > 4 &&
           (memcmp(file->data, "\x89PNG", 4) == 0 || memcmp(file->data, "\xff\xd8\xff", 3) == 0);
}

/* A camera stores the rows as its sensor saw them, and says in the Exif data how to turn them
 * upright. Returns that orientation, from 1 to 8, where 1 means that they are upright already. */
static int orientation_of(const text *file)
{
    ExifData *exif = exif_data_new_from_data((const uint8_t *)file->data, (unsigned)file->length);
    if (!exif) return 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation;
}

/* Turns and mirrors the pixels as the Exif orientation says, and returns a texture of them. It may
 * overwrite `pixels`. */
static texture *create_upright(texel *pixels, floret_extent stored, int orientation,
                               floret_error *err)
{
    if (orientation < 2 || orientation > 8) return create_with_mipmaps(pixels, stored, err);
    bool transposes = orientation >= 5;
    bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
    bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    floret_extent size = transposes ? (floret_extent){stored.height, stored.width} : stored;
    texel *turned = allocate(area_of(size), sizeof *turned, err);
    if (!turned) return NULL;
    for (size_t i = 0; i < area_of(stored); i++) {
        size_t x = i % stored.width, y = i / stored.width;
        if (flips_x) x = stored.width - 1 - x;
        if (flips_y) y = stored.height - 1 - y;
        memcpy(turned[transposes ? x * size.width + y : y * size.width + x], pixels[i],
               sizeof *turned);
    }
    texture *t = create_with_mipmaps(turned, size, err);
    free(turned);
    return t;
}

static texture *decode(const text *file, floret_error *err)
{
    const uint8_t *bytes = (const uint8_t *)file->data;
    int length = (int)file->length, width = 0, height = 0, channels;
    if (!has_signature(file)) {
        error_set(err, FLORET_BAD_INPUT, "expected a PNG or JPEG image");
        return NULL;
    }
    if (stbi_info_from_memory(bytes, length, &width, &height, &channels) &&
        MAX(width, height) > TEXTURE_MAX_FILE_SIDE) {
        error_set(err, FLORET_BAD_INPUT, "found %dx%d pixels, but a texture's limit is %d a side",
                  width, height, TEXTURE_MAX_FILE_SIDE);
        return NULL;
    }
    uint8_t *pixels = stbi_load_from_memory(bytes, length, &width, &height, &channels, 4);
    if (!pixels) {
        error_set(err, FLORET_BAD_INPUT,
                  "the image is damaged or cut short, or of a rare kind such "
                  "as a 12-bit JPEG; save it again as a PNG");
        return NULL;
    }
    texture *t = create_upright((texel *)pixels, (floret_extent){(uint32_t)width, (uint32_t)height},
                                orientation_of(file), err);
    stbi_image_free(pixels);
    return t;
}

texture *texture_load(const char *path, floret_error *err)
{
    text file = {0};
    texture *t = NULL;
    if (file_read(path, MAX_FILE_BYTES, &file, err)) {
        t = decode(&file, err);
        if (t) t->file_hash = XXH3_64bits(file.data, file.length);
        if (!t) error_prefix(err, "%s", path);
    }
    text_free(&file);
    return t;
}

texture *texture_retain(texture *t)
{
    if (t) t->references++;
    return t;
}

void texture_release(texture **t)
{
    if (*t && --(*t)->references == 0) free(*t);
    *t = NULL;
}
