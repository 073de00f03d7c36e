#include "image/read.h"

#include "base/file.h"
#include "image/image.h"

#include <stb_image.h>
#include <stdlib.h>
#include <tinyexr.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Before any pixel is decoded, so that a small file cannot claim all the memory. */
static bool check_size(int64_t width, int64_t height, floret_error *err)
{
    return (width > 0 && height > 0 && width <= MAX_HDR_PIXELS / height) ||
           REFUSE(err, "found the size %jdx%jd, but the limit is %d pixels", (intmax_t)width,
                  (intmax_t)height, MAX_HDR_PIXELS);
}

/* Takes over `rgba`. */
static floret_image *keep_colours(float *rgba, int width, int height, floret_error *err)
{
    floret_image *image =
        image_create((floret_extent){(uint32_t)width, (uint32_t)height}, 3, true, err);
    for (size_t i = 0; image && i < (size_t)width * (size_t)height; i++)
        memcpy((float *)image->pixels + 3 * i, rgba + 4 * i, sizeof(float[3]));
    free(rgba);
    return image;
}

static floret_image *read_exr(const unsigned char *bytes, size_t length, floret_error *err)
{
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    const char *problem = NULL;
    float *rgba = NULL;
    int width = 0, height = 0;
    bool ok =
        ParseEXRVersionFromMemory(&version, bytes, length) == TINYEXR_SUCCESS &&
        ParseEXRHeaderFromMemory(&header, &version, bytes, length, &problem) == TINYEXR_SUCCESS;
    EXRBox2i box = header.data_window;
    FreeEXRHeader(&header);
    if (ok &&
        !check_size((int64_t)box.max_x - box.min_x + 1, (int64_t)box.max_y - box.min_y + 1, err))
        return NULL;
    if (ok && LoadEXRFromMemory(&rgba, &width, &height, bytes, length, &problem) == TINYEXR_SUCCESS)
        return keep_colours(rgba, width, height, err);
    error_set(
        err, FLORET_BAD_INPUT,
        "this OpenEXR file is damaged, or is not RGB with ZIP, PIZ, RLE or no compression (%.200s)",
        problem ? problem : "no header");
    FreeEXRErrorMessage(problem);
    return NULL;
}

/* stb_image reads zeros past the end of a file, and never returns if a run has that length. So it
 * gets the file through these, which pad it with ones and note that they did. */
typedef struct padded_file {
    const char *at, *end;
    bool ran_out;
} padded_file;

static int read_padded(void *user, char *to, int wanted)
{
    padded_file *file = user;
    size_t count = MIN((size_t)wanted, (size_t)(file->end - file->at));
    memcpy(to, file->at, count);
    file->at += count;
    if (count > 0) return (int)count;
    file->ran_out = true;
    memset(to, 1, (size_t)wanted);
    return wanted;
}

static void skip_padded(void *user, int count)
{
    padded_file *file = user;
    file->at += MIN(count, file->end - file->at);
}

static int padded_ended(void *user)
{
    return ((padded_file *)user)->ran_out;
}

static floret_image *read_radiance(const text *file, floret_error *err)
{
    int width = 0, height = 0, channels;
    if (stbi_info_from_memory((const stbi_uc *)file->data, (int)file->length, &width, &height,
                              &channels) &&
        !check_size(width, height, err))
        return NULL;
    padded_file padded = {file->data, file->data + file->length, false};
    stbi_io_callbacks reader = {read_padded, skip_padded, padded_ended};
    float *rgba =
        width ? stbi_loadf_from_callbacks(&reader, &padded, &width, &height, &channels, 4) : NULL;
    if (rgba && !padded.ran_out) return keep_colours(rgba, width, height, err);
    free(rgba);
    error_set(err, FLORET_BAD_INPUT, "this Radiance file is damaged or cut short");
    return NULL;
}

floret_image *image_read_hdr(const char *path, uint64_t *file_hash, floret_error *err)
{
    text file = {0};
    floret_image *image = NULL;
    if (file_read(path, MAX_HDR_BYTES, &file, err)) {
        const char *start = text_string(&file);
        if (file_hash) *file_hash = XXH3_64bits(start, file.length);
        if (strncmp(start, "v/1\x01", 4) == 0)
            image = read_exr((const unsigned char *)file.data, file.length, err);
        else if (strncmp(start, "#?RADIANCE\n", 11) == 0 || strncmp(start, "#?RGBE\n", 7) == 0)
            image = read_radiance(&file, err);
        else
            error_set(err, FLORET_BAD_INPUT, "expected a Radiance .hdr or an OpenEXR .exr image");
        if (!image) error_prefix(err, "%s", path);
    }
    text_free(&file);
    return image;
}
