/* A file is lines of text up to an empty one, a resolution line, and then scanlines. A pixel is
 * three mantissas and their shared exponent, a byte each. stb_image is not used, because it reads
 * only one axis order, one colour format and two program names. */
#include "image/radiance.h"

#include "image/hdr.h"
#include "image/image.h"
#include "image/primaries.h"
#include "platform/number.h"

#include <math.h>
#include <stdlib.h>

/* Only scanlines of these lengths can be run-length encoded a channel at a time. */
enum { MIN_ENCODED_LENGTH = 8, MAX_ENCODED_LENGTH = 32767 };
/* The lines that matter are short. A longer one is a comment or a command, and is cut off. */
enum { LINE_SIZE = 256 };

typedef struct byte_reader {
    const uint8_t *next, *end;
} byte_reader;

typedef struct rgbe {
    uint8_t bytes[4];
} rgbe;

/* One half of the resolution line, such as "-Y 512". */
typedef struct axis {
    bool is_vertical;
    bool is_reversed; /* it runs upwards, or to the left */
    int64_t length;   /* in pixels */
} axis;

typedef struct header {
    bool is_xyz;
    colour_space primaries;
    axis major, minor; /* a scanline runs along the minor axis */
    floret_extent size;
} header;

/* Returns the next `count` bytes, or NULL if the file has fewer. */
static const uint8_t *take_bytes(byte_reader *reader, size_t count)
{
    if (count > (size_t)(reader->end - reader->next)) return NULL;
    reader->next += count;
    return reader->next - count;
}

/* Leaves out the line's end, which is CRLF in some files from Windows. */
static bool take_line(byte_reader *reader, char line[LINE_SIZE], floret_error *err)
{
    const uint8_t *newline = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    if (!newline) return REFUSE(err, "this Radiance file is cut short within its header");
    size_t length = (size_t)(newline - reader->next);
    if (length > 0 && newline[-1] == '\r') length--;
    length = MIN(length, LINE_SIZE - 1);
    memcpy(line, reader->next, length);
    line[length] = '\0';
    reader->next = newline + 1;
    return true;
}

/* Returns what follows "NAME=", or NULL for another line. Radiance's tools indent the lines that
 * they inherit from their inputs, and those no longer apply. */
static const char *value_of(const char *line, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(line, name, length) != 0 || line[length] != '=') return NULL;
    return skip_spaces(line + length + 1);
}

static bool parse_format(const char *value, header *h, floret_error *err)
{
    h->is_xyz = starts_with_ignoring_case(value, "32-bit_rle_xyze");
    if (h->is_xyz || starts_with_ignoring_case(value, "32-bit_rle_rgbe")) return true;
    return REFUSE(err, "found FORMAT=%.40s, but expected 32-bit_rle_rgbe or 32-bit_rle_xyze",
                  value);
}

static bool parse_primaries(const char *value, header *h, floret_error *err)
{
    /* By the format's definition, a file without a PRIMARIES line has these primaries, yet in
     * practice it holds Rec. 709. A file that states them must look the same as one that does
     * not. */
    static const colour_space standard = {.red = {0.64, 0.33},
                                          .green = {0.29, 0.60},
                                          .blue = {0.15, 0.06},
                                          .white = {1 / 3.0, 1 / 3.0}};
    double n[8];
    const char *cursor = value;
    for (size_t i = 0; i < COUNT_OF(n); i++) {
        cursor = skip_spaces(cursor);
        if (!number_parse(&cursor, &n[i]))
            return REFUSE(err,
                          "found PRIMARIES=%.80s, but expected eight numbers: x and y of red, "
                          "green, blue and white",
                          value);
    }
    colour_space stated = {.red = {n[0], n[1]},
                           .green = {n[2], n[3]},
                           .blue = {n[4], n[5]},
                           .white = {n[6], n[7]},
                           .neutral = {n[6], n[7]}};
    h->primaries = colour_space_matches(&stated, &standard) ? colour_space_rec709 : stated;
    return true;
}

/* Radiance's Y axis points up, so "-Y" runs from the top. */
static bool parse_axis(const char **cursor, axis *result)
{
    const char *start = skip_spaces(*cursor);
    if (start[0] != '+' && start[0] != '-') return false;
    if (start[1] != 'X' && start[1] != 'Y') return false;
    result->is_vertical = start[1] == 'Y';
    result->is_reversed = start[0] == (result->is_vertical ? '+' : '-');
    char *end;
    result->length = strtoll(start + 2, &end, 10);
    *cursor = end;
    return end != start + 2;
}

static bool parse_resolution(const char *line, header *h, floret_error *err)
{
    const char *cursor = line;
    bool has_two_axes = parse_axis(&cursor, &h->major) && parse_axis(&cursor, &h->minor);
    if (!has_two_axes || h->major.is_vertical == h->minor.is_vertical)
        return REFUSE(err, "expected a resolution such as \"-Y 512 +X 1024\" after the header's "
                           "empty line");
    int64_t width = h->major.is_vertical ? h->minor.length : h->major.length;
    int64_t height = h->major.is_vertical ? h->major.length : h->minor.length;
    if (!hdr_check_size("size", width, height, err)) return false;
    h->size = (floret_extent){(uint32_t)width, (uint32_t)height};
    return true;
}

/* EXPOSURE and COLORCORR record factors that the pixels already include. They are not undone, so
 * the image is as bright here as in a viewer. */
static bool read_header(byte_reader *reader, header *h, floret_error *err)
{
    *h = (header){.primaries = colour_space_rec709};
    char line[LINE_SIZE] = "";
    do {
        if (!take_line(reader, line, err)) return false;
        const char *format = value_of(line, "FORMAT");
        if (format && !parse_format(format, h, err)) return false;
        const char *primaries = value_of(line, "PRIMARIES");
        if (primaries && !parse_primaries(primaries, h, err)) return false;
    } while (line[0] != '\0');
    if (!take_line(reader, line, err)) return false;
    return parse_resolution(line, h, err);
}

/* A count above 128 repeats the next byte count - 128 times. Any other gives that many bytes. */
static bool read_encoded_channel(byte_reader *reader, rgbe *pixels, size_t length, size_t channel)
{
    for (size_t done = 0; done < length;) {
        const uint8_t *code = take_bytes(reader, 1);
        if (!code) return false;
        bool is_run = *code > 128;
        size_t count = is_run ? *code - 128U : *code;
        const uint8_t *values = take_bytes(reader, is_run ? 1 : count);
        if (!values || count > length - done) return false;
        for (size_t i = 0; i < count; i++)
            pixels[done++].bytes[channel] = values[is_run ? 0 : i];
    }
    return true;
}

/* Reads whole pixels. In the format's first run-length encoding, mantissas of 1, 1, 1 repeat the
 * pixel before, and each such marker in a row gives the next higher byte of the count. */
static bool read_flat_scanline(byte_reader *reader, rgbe *pixels, size_t length)
{
    unsigned shift = 0;
    for (size_t done = 0; done < length;) {
        const uint8_t *bytes = take_bytes(reader, sizeof(rgbe));
        if (!bytes) return false;
        bool is_marker = done > 0 && bytes[0] == 1 && bytes[1] == 1 && bytes[2] == 1;
        if (!is_marker) {
            memcpy(&pixels[done++], bytes, sizeof(rgbe));
            shift = 0;
            continue;
        }
        if (shift >= 32) return false;
        size_t count = (size_t)bytes[3] << shift;
        if (count > length - done) return false;
        for (; count > 0; count--, done++)
            pixels[done] = pixels[done - 1];
        shift += 8;
    }
    return true;
}

/* An encoded scanline starts with 2, 2 and its length, which no normalised pixel can equal. */
static bool read_scanline(byte_reader *reader, rgbe *pixels, size_t length)
{
    byte_reader after_start = *reader;
    const uint8_t *start = take_bytes(&after_start, 4);
    if (!start) return false;
    bool can_be_encoded = length >= MIN_ENCODED_LENGTH && length <= MAX_ENCODED_LENGTH;
    if (!can_be_encoded || start[0] != 2 || start[1] != 2 || start[2] >= 128)
        return read_flat_scanline(reader, pixels, length);

    if (start[2] * 256U + start[3] != length) return false;
    *reader = after_start;
    for (size_t channel = 0; channel < sizeof(rgbe); channel++)
        if (!read_encoded_channel(reader, pixels, length, channel)) return false;
    return true;
}

/* Returns how far pixel `index` along an axis lies from the image's top left, in floats. */
static size_t offset_along(const axis *a, size_t index, uint32_t width)
{
    if (a->is_reversed) index = (size_t)a->length - 1 - index;
    return 3 * index * (a->is_vertical ? width : 1);
}

static bool read_pixels(byte_reader *reader, const header *h, floret_image *image,
                        floret_error *err)
{
    /* The exponent has a bias of 128, a mantissa counts 256ths, and an exponent of 0 is black. */
    float scales[256] = {0};
    for (int exponent = 1; exponent < 256; exponent++)
        scales[exponent] = ldexpf(1, exponent - 128 - 8);

    size_t count = (size_t)h->major.length, length = (size_t)h->minor.length;
    rgbe *pixels = allocate(length, sizeof *pixels, err);
    if (!pixels) return false;
    size_t done = 0;
    for (; done < count && read_scanline(reader, pixels, length); done++) {
        float *scanline = (float *)image->pixels + offset_along(&h->major, done, image->width);
        for (size_t i = 0; i < length; i++) {
            float *rgb = scanline + offset_along(&h->minor, i, image->width);
            for (size_t channel = 0; channel < 3; channel++)
                rgb[channel] = (float)pixels[i].bytes[channel] * scales[pixels[i].bytes[3]];
        }
    }
    free(pixels);
    if (done == count) return true;
    return REFUSE(err, "this Radiance file is damaged or cut short in scanline %zu of %zu",
                  done + 1, count);
}

bool radiance_has_signature(const text *file)
{
    /* The name of the program that wrote the file follows. */
    return strncmp(text_string(file), "#?", 2) == 0;
}

floret_image *radiance_read(const text *file, floret_error *err)
{
    const uint8_t *bytes = (const uint8_t *)text_string(file);
    byte_reader reader = {.next = bytes, .end = bytes + file->length};
    header h;
    if (!read_header(&reader, &h, err)) return NULL;
    floret_image *image = image_create(h.size, 3, true, err);
    if (!image) return NULL;
    if (!read_pixels(&reader, &h, image, err)) goto fail;
    if (!primaries_convert_to_rec709(image, h.is_xyz ? &colour_space_xyz : &h.primaries, err))
        goto fail;
    return image;
fail:
    floret_image_destroy(&image);
    return NULL;
}
