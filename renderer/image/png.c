#include "image/png.h"

#include "base/text.h"
#include "image/image.h"
#include "platform/os.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

enum { STRIP_BYTES = 192 << 10, FILTER_PAETH = 4, FILTER_SUB = 1 };
enum { COLOUR_TYPE_RGB = 2, COLOUR_TYPE_RGBA = 6 };
/* A negative window size asks zlib for raw deflate data, without its header and checksum. */
enum { DEFLATE_LEVEL = 1, RAW_WINDOW_BITS = -15, DEFLATE_MEMORY_LEVEL = 8 };

struct png_encoder {
    FILE *stream;
    floret_extent size;
    uint32_t channels, pixel_bytes;
    uint32_t strip_rows;
    uint32_t rows_written;
    floret_image *pending; /* rows that do not fill a strip yet */
    uint32_t pending_rows;
    uLong adler; /* zlib's checksum of the filtered rows so far */
};

/* Rows that are filtered and deflated by themselves, on one thread. A strip refers to nothing
 * before it, and ends on a whole byte, so strips can simply be joined. */
typedef struct strip {
    const png_encoder *png;
    floret_image rows;
    uint8_t *deflated; /* NULL if memory ran out */
    size_t deflated_bytes, filtered_bytes;
    uLong adler, crc;
} strip;

/* Stores 32 bits in big-endian order, as PNG has all its numbers. */
static void put_word(uint8_t *bytes, uLong word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

static uLong chunk_crc(const char *type, const uint8_t *data, size_t length)
{
    uLong crc = crc32(0, (const Bytef *)type, 4);
    return length ? crc32_z(crc, data, length) : crc;
}

static void write_chunk_with_crc(FILE *stream, const char *type, const uint8_t *data, size_t length,
                                 uLong crc)
{
    uint8_t word[4];
    put_word(word, length);
    fwrite(word, 1, 4, stream);
    fwrite(type, 1, 4, stream);
    if (length) fwrite(data, 1, length, stream);
    put_word(word, crc);
    fwrite(word, 1, 4, stream);
}

static void write_chunk(FILE *stream, const char *type, const uint8_t *data, size_t length)
{
    write_chunk_with_crc(stream, type, data, length, chunk_crc(type, data, length));
}

static bool write_scene(FILE *stream, const char *scene, floret_error *err)
{
    /* After the keyword: compressed, by method 0, with no language and no translated keyword. */
    static const char head[] = PNG_SCENE_KEYWORD "\0\1\0\0";
    uLongf length = compressBound(strlen(scene));
    uint8_t *chunk = allocate(sizeof head + length, 1, err);
    if (!chunk) return false;
    memcpy(chunk, head, sizeof head);
    int status = compress(chunk + sizeof head, &length, (const Bytef *)scene, strlen(scene));
    if (status == Z_OK) write_chunk(stream, "iTXt", chunk, sizeof head + length);
    free(chunk);
    if (status != Z_OK) return OUT_OF_MEMORY(err);
    return true;
}

static bool write_text(FILE *stream, const char *keyword, const char *value, floret_error *err)
{
    text chunk = {0};
    text_append(&chunk, keyword, strlen(keyword) + 1);
    text_add(&chunk, value);
    bool ok = !chunk.failed;
    if (ok) write_chunk(stream, "tEXt", (const uint8_t *)chunk.data, chunk.length);
    text_free(&chunk);
    return ok || OUT_OF_MEMORY(err);
}

static bool write_metadata(const floret_writer_desc *desc, floret_error *err)
{
    floret_extent full = desc->full_size;
    if (full.width && (full.width != desc->region.width || full.height != desc->region.height)) {
        char size[32];
        snprintf(size, sizeof size, "%ux%u", full.width, full.height);
        if (!write_text(desc->stream, FLORET_PNG_FULL_SIZE, size, err)) return false;
    }
    if (desc->provenance && !write_text(desc->stream, FLORET_PNG_PROVENANCE, desc->provenance, err))
        return false;
    return !desc->scene || write_scene(desc->stream, desc->scene, err);
}

/* Writes the signature and the chunks that describe the pixels. */
static void write_header(const floret_writer_desc *desc)
{
    FILE *stream = desc->stream;
    floret_rect region = desc->region;
    fputs(PNG_SIGNATURE, stream);

    /* After the width and the height come the bit depth, the colour type, and three methods that
     * are zero: deflate, adaptive filtering and no interlacing. */
    uint8_t header[13] = {
        [8] = desc->sixteen_bits ? 16 : 8, [9] = desc->alpha ? COLOUR_TYPE_RGBA : COLOUR_TYPE_RGB};
    put_word(header, region.width);
    put_word(header + 4, region.height);
    write_chunk(stream, "IHDR", header, sizeof header);
    const uint8_t perceptual_intent = 0;
    write_chunk(stream, "sRGB", &perceptual_intent, 1);

    uint8_t offset[9] = {0}; /* x, y, and a zero which says that they are in pixels */
    put_word(offset, region.x);
    put_word(offset + 4, region.y);
    if (region.x || region.y) write_chunk(stream, "oFFs", offset, sizeof offset);
}

png_encoder *png_create(const floret_writer_desc *desc, floret_error *err)
{
    FILE *stream = desc->stream;
    floret_rect region = desc->region;
    write_header(desc);
    if (!write_metadata(desc, err)) return NULL;
    write_chunk(stream, "IDAT", (const uint8_t[]){0x78, 0x01}, 2); /* zlib's header */

    uint32_t channels = desc->alpha ? 4 : 3;
    uint32_t pixel_bytes = channels * (desc->sixteen_bits ? 2 : 1);
    png_encoder *png = allocate(1, sizeof *png, err);
    if (png)
        *png = (png_encoder){.stream = stream,
                             .size = {region.width, region.height},
                             .channels = channels,
                             .pixel_bytes = pixel_bytes,
                             .strip_rows = MAX(8, STRIP_BYTES / pixel_bytes / region.width),
                             .adler = 1};
    return png;
}

/* Applies PNG's Paeth filter, which subtracts from each byte the best predictor among its
 * neighbours to the left, above and above left. Both rows start with an extra pixel of zeros. The
 * loop has no branches, so that it vectorises. */
static void filter_paeth(const uint8_t *restrict row, const uint8_t *restrict above, size_t length,
                         size_t pixel_bytes, uint8_t *restrict out)
{
    for (size_t i = 0; i < length; i++) {
        int16_t left = row[i], up = above[i + pixel_bytes], corner = above[i];
        int16_t to_left = (int16_t)abs(up - corner), to_up = (int16_t)abs(left - corner);
        int16_t to_corner = (int16_t)abs(left + up - 2 * corner);
        int16_t other = (int16_t)(to_up <= to_corner ? up : corner);
        out[i] =
            (uint8_t)(row[i + pixel_bytes] - (to_left <= MIN(to_up, to_corner) ? left : other));
    }
}

/* Writes row `y` as PNG stores it before filtering, with 16-bit samples in big-endian order. */
static void pack_row(const png_encoder *png, const floret_image *rows, uint32_t y, uint8_t *to)
{
    const uint8_t *bytes = image_row(rows, y);
    const float *floats = image_row(rows, y);
    size_t width = rows->width, step = rows->channels;
    if (rows->is_float) {
        for (size_t i = 0; i < width * png->channels; i++) {
            float value = floats[i / png->channels * step + i % png->channels];
            unsigned level =
                (unsigned)(65535 * fminf(fmaxf(value, 0), 1) + 0.5F); // NOLINT: never negative
            to[2 * i] = (uint8_t)(level >> 8);
            to[2 * i + 1] = (uint8_t)level;
        }
    } else if (step == png->channels) {
        memcpy(to, bytes, width * step);
    } else {
        for (size_t x = 0; x < width; x++)
            memcpy(to + 3 * x, bytes + 4 * x, 3);
    }
}

/* Writes each row to `out` as its filter's type and then its filtered bytes. `scratch` holds two
 * zeroed rows, each one pixel longer than the image's. */
static void filter_strip(const png_encoder *png, const floret_image *rows, uint8_t *scratch,
                         uint8_t *out)
{
    size_t pixel = png->pixel_bytes, length = rows->width * pixel;
    for (uint32_t y = 0; y < rows->height; y++, out += 1 + length) {
        uint8_t *row = scratch + y % 2 * (length + pixel);
        const uint8_t *above = scratch + (y + 1) % 2 * (length + pixel);
        pack_row(png, rows, y, row + pixel);
        /* Under a row of zeros, Paeth's filter is the same as Sub, which needs no row above. */
        out[0] = y == 0 ? FILTER_SUB : FILTER_PAETH;
        filter_paeth(row, above, length, pixel, out + 1);
    }
}

static void deflate_strip(void *strips, size_t index)
{
    strip *s = (strip *)strips + index;
    size_t length = (size_t)s->rows.width * s->png->pixel_bytes;
    s->filtered_bytes = (1 + length) * s->rows.height;
    uint8_t *filtered = calloc(s->filtered_bytes + 2 * (length + s->png->pixel_bytes), 1);
    z_stream z = {0};
    /* After filtering, runs are nearly all that a search for matches would find. */
    if (filtered && deflateInit2(&z, DEFLATE_LEVEL, Z_DEFLATED, RAW_WINDOW_BITS,
                                 DEFLATE_MEMORY_LEVEL, Z_RLE) == Z_OK) {
        filter_strip(s->png, &s->rows, filtered + s->filtered_bytes, filtered);
        s->adler = adler32_z(1, filtered, s->filtered_bytes);
        /* 16 more for the flush's marker */
        z.avail_out = (uInt)deflateBound(&z, s->filtered_bytes) + 16;
        z.next_out = s->deflated = malloc(z.avail_out);
        z.next_in = filtered;
        z.avail_in = (uInt)s->filtered_bytes;
        if (s->deflated) deflate(&z, Z_SYNC_FLUSH);
        s->deflated_bytes = z.total_out;
        s->crc = chunk_crc("IDAT", s->deflated, s->deflated_bytes);
        deflateEnd(&z);
    }
    free(filtered);
}

static bool write_strips(png_encoder *png, floret_image rows, floret_error *err)
{
    uint32_t count = divide_up(rows.height, png->strip_rows);
    strip *strips = allocate(count, sizeof *strips, err);
    if (!strips) return false;
    for (uint32_t i = 0, top = 0; i < count; i++, top += png->strip_rows)
        strips[i] = (strip){
            .png = png, .rows = image_rows(&rows, top, MIN(png->strip_rows, rows.height - top))};
    os_parallel_for(count, deflate_strip, strips);
    bool ok = true;
    for (strip *s = strips; s < strips + count; s++) {
        ok &= s->deflated != NULL;
        if (ok) write_chunk_with_crc(png->stream, "IDAT", s->deflated, s->deflated_bytes, s->crc);
        png->adler = adler32_combine(png->adler, s->adler, (z_off_t)s->filtered_bytes);
        free(s->deflated);
    }
    free(strips);
    png->rows_written += rows.height;
    return ok || OUT_OF_MEMORY(err);
}

/* Holds rows back until they fill a strip, or end the image. */
static bool hold_rows(png_encoder *png, floret_image rows, floret_error *err)
{
    floret_extent size = {rows.width, png->strip_rows};
    if (!png->pending) png->pending = image_create(size, rows.channels, rows.is_float, err);
    if (!png->pending) return false;
    image_put_rows(png->pending, png->pending_rows, &rows);
    png->pending_rows += rows.height;
    if (png->pending_rows < MIN(png->strip_rows, png->size.height - png->rows_written)) return true;
    floret_image full = image_rows(png->pending, 0, png->pending_rows);
    png->pending_rows = 0;
    return write_strips(png, full, err);
}

/* Whole strips are deflated straight from the caller's rows. Only the rest is copied and held
 * back. */
bool png_add_rows(png_encoder *png, const floret_image *rows, floret_error *err)
{
    for (uint32_t top = 0, taken; top < rows->height; top += taken) {
        uint32_t left = rows->height - top;
        bool is_end = png->rows_written + left == png->size.height;
        bool is_direct = png->pending_rows == 0 && (is_end || left >= png->strip_rows);
        if (is_direct)
            taken = is_end ? left : left - left % png->strip_rows;
        else
            taken = MIN(left, png->strip_rows - png->pending_rows);
        floret_image part = image_rows(rows, top, taken);
        bool ok = is_direct ? write_strips(png, part, err) : hold_rows(png, part, err);
        if (!ok) return false;
    }
    if (png->rows_written < png->size.height) return true;
    uint8_t ending[6] = {0x03, 0x00}; /* an empty last block, then zlib's checksum */
    put_word(ending + 2, png->adler);
    write_chunk(png->stream, "IDAT", ending, sizeof ending);
    write_chunk(png->stream, "IEND", NULL, 0);
    return true;
}

void png_destroy(png_encoder **png)
{
    if (!*png) return;
    floret_image_destroy(&(*png)->pending);
    free(*png);
    *png = NULL;
}
