/* The file is a line of text, followed by records. A record is its length and its CRC-32, each as
 * four little-endian bytes, and then its contents.
 *
 * The first record holds the JSON that checkpoint_identity.h describes. Each band then has a record
 * with its number of rows, and one for each piece of each layer. A piece is about a megabyte of
 * rows. Each of its bytes is stored as the difference from the same byte of the pixel before, and
 * the result is deflated. */
#include "render/checkpoint.h"

#include "image/image.h"
#include "platform/os.h"
#include "render/checkpoint_identity.h"
#include "scene/load.h"

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

static const char first_line[] = "Floret checkpoint 1\n";

enum { PIECE_BYTES = 1 << 20, MAX_RECORD_BYTES = 2 * SCENE_MAX_BYTES, MAX_BAND_BYTES = 1 << 30 };

void checkpoint_destroy(checkpoint *c)
{
    if (c->stream) fclose(c->stream);
    text_free(&c->pixels);
}

/* Whether the stream starts as a checkpoint does. It is left after the first line. */
static bool read_first_line(FILE *stream)
{
    char line[sizeof first_line] = "";
    return fgets(line, sizeof line, stream) && strcmp(line, first_line) == 0;
}

/* Opens and locks a checkpoint that is there. Any other file gives NULL and EEXIST. */
static FILE *open_existing(const char *path)
{
    FILE *stream = os_open_locked(path, false);
    if (!stream || read_first_line(stream)) return stream;
    fclose(stream);
    errno = EEXIST;
    return NULL;
}

bool floret_checkpoint_exists(const char *path)
{
    FILE *stream = open_existing(path);
    if (stream) fclose(stream);
    return stream != NULL;
}

void floret_checkpoint_remove(const char *path)
{
    FILE *stream = open_existing(path);
    if (!stream) return;
    remove(path);
    fclose(stream);
}

/* Goes on without a checkpoint, for the reason that errno holds. */
static void give_up(checkpoint *c)
{
    const char *reason = strerror(errno);
    if (errno == EWOULDBLOCK) reason = "another render is using it";
    if (errno == EEXIST)
        reason = "that file is no checkpoint, or one with a damaged start, and is left alone";
    warn(c->warnings, "cannot write the checkpoint %s: %s; going on without it", c->path, reason);
    c->path = NULL;
}

static void put_word(uint8_t bytes[4], size_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> (8 * i));
}

static uint32_t word_at(const void *at)
{
    const uint8_t *bytes = at;
    return bytes[0] | ((uint32_t)bytes[1] << 8) | ((uint32_t)bytes[2] << 16) |
           ((uint32_t)bytes[3] << 24);
}

static void write_record(FILE *stream, const void *bytes, size_t length)
{
    uint8_t head[8];
    put_word(head, length);
    put_word(head + 4, crc32_z(0, bytes, length));
    fwrite(head, sizeof head, 1, stream);
    fwrite(bytes, length, 1, stream);
}

static bool read_record(FILE *stream, text *record)
{
    uint8_t head[8];
    record->length = 0;
    if (fread(head, sizeof head, 1, stream) != 1) return false;
    uint32_t length = word_at(head);
    if (length > MAX_RECORD_BYTES) return false;
    if (!text_resize(record, length)) return false;
    if (fread(record->data, length, 1, stream) != 1) return false;
    return word_at(head + 4) == crc32_z(0, (const Bytef *)record->data, record->length);
}

/* Reads the first record, for the caller to release. Returns NULL if it is damaged. */
static json_t *read_identity(FILE *stream)
{
    text record = {0};
    json_t *identity = NULL;
    if (read_record(stream, &record))
        identity = json_loadb(record.data, record.length, JSON_DECODE_INT_AS_REAL, NULL);
    text_free(&record);
    return identity;
}

uint32_t floret_checkpoint_layers(const char *path)
{
    FILE *stream = open_existing(path);
    if (!stream) return 0;
    json_t *identity = read_identity(stream);
    fclose(stream);
    double layers = json_number_value(json_object_get(identity, "layers"));
    json_decref(identity);
    return layers >= 0 && layers <= UINT32_MAX ? (uint32_t)layers : 0;
}

bool checkpoint_resume(checkpoint *c, floret_error *err)
{
    if (!c->path) return true;
    c->stream = open_existing(c->path);
    if (!c->stream) {
        if (errno == ENOENT) return true;
        if (errno != EEXIST && errno != EWOULDBLOCK)
            return REFUSE(err, "cannot open %s: %s", c->path, strerror(errno));
        give_up(c);
        return true;
    }
    json_t *stored = read_identity(c->stream);
    if (!stored) {
        warn(c->warnings, "the checkpoint %s is damaged; starting again", c->path);
        fclose(c->stream);
        c->stream = NULL;
        return true;
    }
    bool ok = checkpoint_check_identity(c, stored, err);
    json_decref(stored);
    return ok;
}

static size_t pixel_bytes(const floret_image *image)
{
    return image->channels * (image->is_float ? sizeof(float) : 1);
}

static uint32_t piece_rows(const floret_image *image)
{
    return (uint32_t)MAX(1, PIECE_BYTES / (pixel_bytes(image) * image->width));
}

static bool read_layer(FILE *stream, floret_image *image, text *record)
{
    for (uint32_t top = 0; top < image->height; top += piece_rows(image)) {
        uLongf wanted = MIN(piece_rows(image), image->height - top) * image->row_bytes;
        uLongf length = wanted;
        uint8_t *bytes = image_row(image, top);
        if (!read_record(stream, record)) return false;
        int status = uncompress(bytes, &length, (const Bytef *)record->data, record->length);
        if (status != Z_OK || length != wanted) return false;
        /* Each byte was stored as its difference from the same byte of the pixel before. */
        for (size_t step = pixel_bytes(image), i = step; i < length; i++)
            bytes[i] = (uint8_t)(bytes[i] + bytes[i - step]);
    }
    return true;
}

static bool read_band(checkpoint *c, uint32_t max_rows, band_images *band, text *record)
{
    if (!read_record(c->stream, record) || record->length != 4) return false;
    band->rows = word_at(record->data);
    size_t bytes = 0;
    for (floret_image *image = band->layers; image < band->layers + FL_LAYERS; image++) {
        image->height = band->rows;
        image->row_bytes = pixel_bytes(image) * image->width;
        bytes += image->row_bytes * image->height;
    }
    if (band->rows == 0 || band->rows > max_rows || bytes > MAX_BAND_BYTES) return false;
    if (!text_resize(&c->pixels, bytes)) return false;
    char *at = c->pixels.data;
    for (floret_image *image = band->layers; image < band->layers + FL_LAYERS; image++) {
        if (!image->width) continue;
        image->pixels = at;
        at += image->row_bytes * image->height;
        if (!read_layer(c->stream, image, record)) return false;
    }
    return true;
}

bool checkpoint_read(checkpoint *c, uint32_t max_rows, band_images *band)
{
    if (!c->stream) return false;
    long start = ftell(c->stream);
    text record = {0};
    bool ok = read_band(c, max_rows, band, &record);
    text_free(&record);
    if (ok) return true;
    /* A record that the file's end cuts short is normal after an interruption, and needs no
     * warning. */
    if (ftell(c->stream) != start && !feof(c->stream))
        warn(c->warnings, "the checkpoint %s is damaged; going on from the good part", c->path);
    os_truncate(c->stream, start);
    text_free(&c->pixels);
    return false;
}

typedef struct piece {
    floret_image rows;
    text deflated;
} piece;

static void deflate_piece(void *pieces, size_t index)
{
    piece *p = (piece *)pieces + index;
    size_t step = pixel_bytes(&p->rows), row_bytes = step * p->rows.width,
           length = row_bytes * p->rows.height;
    uint8_t *plain = calloc(length + step, 1);
    z_stream z = {0};
    const int memory_level = 8; /* zlib's default */
    if (plain &&
        deflateInit2(&z, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, memory_level, Z_RLE) == Z_OK) {
        /* The rows go in after one pixel of zeros, and are then replaced by their differences. */
        for (uint32_t y = 0; y < p->rows.height; y++)
            memcpy(plain + step + y * row_bytes, image_row(&p->rows, y), row_bytes);
        for (size_t i = 0; i < length; i++)
            plain[i] = (uint8_t)(plain[i + step] - plain[i]);
        if (text_resize(&p->deflated, deflateBound(&z, length))) {
            z.next_in = plain;
            z.avail_in = (uInt)length;
            z.next_out = (Bytef *)p->deflated.data;
            z.avail_out = (uInt)p->deflated.length;
            p->deflated.length = deflate(&z, Z_FINISH) == Z_STREAM_END ? z.total_out : 0;
        }
        deflateEnd(&z);
    }
    free(plain);
}

static bool write_layer(FILE *stream, const floret_image *image)
{
    uint32_t each = piece_rows(image), count = divide_up(image->height, each);
    piece *pieces = allocate(count, sizeof *pieces, NULL);
    if (!pieces) return false;
    for (uint32_t i = 0; i < count; i++)
        pieces[i].rows = image_rows(image, i * each, MIN(each, image->height - i * each));
    os_parallel_for(count, deflate_piece, pieces);
    bool ok = true;
    for (piece *p = pieces; p < pieces + count; p++) {
        ok &= p->deflated.length > 0;
        if (ok) write_record(stream, p->deflated.data, p->deflated.length);
        text_free(&p->deflated);
    }
    free(pieces);
    return ok;
}

/* Leaves the stream after the first line of a new or emptied checkpoint, or sets errno. */
static FILE *open_empty(const char *path)
{
    FILE *stream = open_existing(path);
    if (stream) {
        os_truncate(stream, (long)strlen(first_line));
        return stream;
    }
    if (errno != ENOENT) return NULL;
    stream = os_open_locked(path, true);
    if (!stream) return NULL;
    fputs(first_line, stream);
    if (fflush(stream) == 0) return stream;
    /* Without its first line, the file would not be recognised as a checkpoint, and Floret would
     * never remove it. */
    int cause = errno;
    remove(path);
    fclose(stream);
    errno = cause;
    return NULL;
}

static bool start_file(checkpoint *c)
{
    json_t *identity = checkpoint_identity(c, NULL);
    char *string = identity ? json_dumps(identity, JSON_COMPACT) : NULL;
    json_decref(identity);
    if (!string) {
        errno = ENOMEM;
        return false;
    }
    c->stream = open_empty(c->path);
    if (c->stream) write_record(c->stream, string, strlen(string));
    free(string);
    return c->stream != NULL;
}

void checkpoint_write(checkpoint *c, const band_images *band)
{
    if (!c->path) return;
    bool ok = c->stream || start_file(c);
    uint8_t rows[4];
    put_word(rows, band->rows);
    if (ok) write_record(c->stream, rows, sizeof rows);
    for (size_t i = 0; ok && i < FL_LAYERS; i++)
        ok = !band->layers[i].width || write_layer(c->stream, &band->layers[i]);
    if (!ok || fflush(c->stream) != 0 || ferror(c->stream)) give_up(c);
}
