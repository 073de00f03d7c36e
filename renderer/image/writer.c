/* floret_writer, which checks an image and hands it to the encoder of its format. */
#include "image/exr_write.h"
#include "image/image.h"
#include "image/openexr.h"
#include "image/png.h"
#include "image/stb_write.h"
#include "platform/file.h"

#include <stdlib.h>

enum { JPEG_MAX_SIDE = 65535, MAX_SIDE = 2 * FLORET_MAX_SIDE };

struct floret_writer {
    FILE *stream;
    char *name;
    floret_format format;
    floret_extent size;
    floret_rect region; /* where the image lies within `full_size` */
    floret_extent full_size;
    bool wants_floats, alpha;
    uint32_t rows_taken, channels;
    png_encoder *png;
    floret_image *whole; /* for the formats that cannot be streamed from the top */
};

/* Refuses a format that only a later version's header has, and OpenEXR in a build without it. */
static bool check_available(const char *name, floret_format format, floret_error *err)
{
    if ((unsigned)format > FLORET_FORMAT_EXR)
        return REFUSE(err, "%s: unknown image format %d", name, (int)format);
    if (format != FLORET_FORMAT_EXR || openexr_require(err)) return true;
    error_prefix(err, "%s", name);
    return false;
}

bool floret_format_of(const char *path, floret_format *format, floret_error *err)
{
    static const struct {
        const char *ending;
        floret_format format;
    } endings[] = {{".png", FLORET_FORMAT_PNG},
                   {".jpg", FLORET_FORMAT_JPEG},
                   {".jpeg", FLORET_FORMAT_JPEG},
                   {".pfm", FLORET_FORMAT_PFM},
                   {".exr", FLORET_FORMAT_EXR}};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        *format = endings[i].format;
        if (ends_with_ignoring_case(path, endings[i].ending))
            return check_available(path, *format, err);
    }
    return REFUSE(err, "%s: unknown format; the name must end in .png, .jpg, .exr or .pfm", path);
}

static bool check_size(const char *name, floret_format format, floret_extent size,
                       floret_error *err)
{
    uint32_t side = format == FLORET_FORMAT_JPEG ? JPEG_MAX_SIDE : MAX_SIDE;
    if (!size.width || !size.height || size.width > side || size.height > side)
        return REFUSE(err, "%s: found the size %ux%u, but this format takes 1 to %u pixels a side",
                      name, size.width, size.height, side);
    if (format == FLORET_FORMAT_PNG) return true; /* it can be streamed, whatever its size */
    /* At four bytes per pixel, this also keeps stb's int offsets from overflowing. */
    int max_pixels = format == FLORET_FORMAT_EXR ? EXR_MAX_PIXELS : MAX_IMAGE_PIXELS - 1;
    if ((int64_t)size.width * size.height <= max_pixels) return true;
    return REFUSE(err, "%s: the size %ux%u is over this format's limit of %d pixels; use .png",
                  name, size.width, size.height, max_pixels);
}

/* Without a full size, the region is the whole image wherever it claims to lie. */
static bool place_region(floret_writer *writer, const floret_writer_desc *desc, floret_error *err)
{
    floret_rect region = desc->region;
    floret_extent full = desc->full_size;
    if (full.width == 0 && full.height == 0) {
        region.x = region.y = 0;
        full = writer->size;
    }
    if (full.width > MAX_SIDE || full.height > MAX_SIDE)
        return REFUSE(err, "%s: found the full size %ux%u, but the limit is %d pixels per side",
                      desc->name, full.width, full.height, MAX_SIDE);
    if ((uint64_t)region.x + region.width > full.width ||
        (uint64_t)region.y + region.height > full.height)
        return REFUSE(err, "%s: the region %u,%u,%u,%u does not lie within the full size %ux%u",
                      desc->name, region.x, region.y, region.width, region.height, full.width,
                      full.height);
    writer->region = region;
    writer->full_size = full;
    return true;
}

floret_writer *floret_writer_create(const floret_writer_desc *desc, floret_error *err)
{
    floret_writer_desc d;
    copy_sized(&d, sizeof d, desc);
    floret_extent size = {d.region.width, d.region.height};
    bool is_png = d.format == FLORET_FORMAT_PNG;
    if (!check_available(d.name, d.format, err)) return NULL;
    if (!check_size(d.name, d.format, size, err)) return NULL;
    floret_writer *writer = allocate(1, sizeof *writer, err);
    if (!writer) return NULL;
    *writer =
        (floret_writer){.stream = d.stream,
                        .name = duplicate(d.name, err),
                        .format = d.format,
                        .size = size,
                        .wants_floats = is_png ? d.sixteen_bits : d.format != FLORET_FORMAT_JPEG,
                        .alpha = is_png && d.alpha};
    if (!writer->name) goto fail;
    if (d.format == FLORET_FORMAT_EXR && !place_region(writer, &d, err)) goto fail;
    if (is_png) {
        writer->png = png_create(&d, err);
        if (!writer->png) goto fail;
    }
    return writer;
fail:
    floret_writer_destroy(&writer);
    return NULL;
}

/* Writes a portable float map. Its rows run from the bottom, and the sign of the scale in its
 * header gives the byte order. */
static void write_pfm(FILE *stream, const floret_image *image)
{
    bool little_endian = *(const uint8_t *)&(uint16_t){1};
    fprintf(stream, "%s\n%u %u\n%s\n", image->channels == 1 ? "Pf" : "PF", image->width,
            image->height, little_endian ? "-1.0" : "1.0");
    for (uint32_t y = image->height; y-- > 0;)
        fwrite(image_row(image, y), sizeof(float) * image->channels, image->width, stream);
}

/* Collects the rows of a format that cannot be streamed, and encodes them after the last one. */
static bool gather_rows(floret_writer *writer, const floret_image *rows, floret_error *err)
{
    if (!writer->whole)
        writer->whole = image_create(writer->size, rows->channels, rows->is_float, err);
    floret_image *whole = writer->whole;
    if (!whole) return false;
    image_put_rows(whole, writer->rows_taken, rows);
    if (writer->rows_taken + rows->height < whole->height) return true;
    if (writer->format == FLORET_FORMAT_EXR)
        return exr_write_image(writer->stream, writer->name, whole, writer->region,
                               writer->full_size, err);
    if (writer->format == FLORET_FORMAT_PFM)
        write_pfm(writer->stream, whole);
    else
        stb_write_jpeg(whole, writer->stream);
    return true;
}

static bool channels_fit(const floret_writer *writer, uint32_t channels)
{
    if (writer->rows_taken > 0 && channels != writer->channels) return false;
    if (channels == 3) return !writer->alpha;
    /* The formats of floats also take grey. The others take alpha, which they may leave out. */
    bool takes_grey = writer->format == FLORET_FORMAT_PFM || writer->format == FLORET_FORMAT_EXR;
    return channels == (takes_grey ? 1 : 4);
}

static bool rows_fit(const floret_writer *writer, const floret_image *rows)
{
    if (rows->is_float != writer->wants_floats) return false;
    if (!channels_fit(writer, rows->channels)) return false;
    if (rows->width != writer->size.width) return false;
    return rows->height > 0 && rows->height <= writer->size.height - writer->rows_taken;
}

bool floret_writer_add_rows(floret_writer *writer, const floret_image *rows, floret_error *err)
{
    if (!rows_fit(writer, rows))
        return REFUSE(err, "%s: these rows do not suit the image's size or format", writer->name);
    bool ok = writer->png ? png_add_rows(writer->png, rows, err) : gather_rows(writer, rows, err);
    writer->rows_taken += rows->height;
    writer->channels = rows->channels;
    if (!ok) return false;
    if (ferror(writer->stream)) return file_write_failed(writer->name, err);
    return true;
}

void floret_writer_destroy(floret_writer **writer)
{
    floret_writer *w = *writer;
    if (!w) return;
    png_destroy(&w->png);
    floret_image_destroy(&w->whole);
    free(w->name);
    free(w);
    *writer = NULL;
}

bool floret_image_write(const floret_image *image, FILE *stream, const char *name,
                        floret_format format, floret_error *err)
{
    /* A whole image without metadata needs nothing of Floret's own PNG encoder, unless it is too
     * large for stb. */
    if (format == FLORET_FORMAT_PNG && stb_can_write_png(image)) {
        if (!check_size(name, format, image_size(image), err)) return false;
        return stb_write_png(image, stream, name, err);
    }
    floret_rect whole = {.width = image->width, .height = image->height};
    floret_writer *writer = floret_writer_create(
        &FLORET_WRITER_DESC(.stream = stream, .name = name, .format = format, .region = whole),
        err);
    if (!writer) return false;
    bool ok = floret_writer_add_rows(writer, image, err);
    floret_writer_destroy(&writer);
    return ok;
}

bool floret_image_save(const floret_image *image, const char *path, floret_error *err)
{
    floret_format format;
    if (!floret_format_of(path, &format, err)) return false;
    floret_file *file = floret_file_create(path, err);
    if (!file) return false;
    bool ok = floret_image_write(image, floret_file_stream(file), path, format, err);
    if (ok) ok = floret_file_commit(file, err);
    floret_file_destroy(&file);
    return ok;
}
