#include "image_size.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The start and the end of a file. Floret's headers fit in `start`, whose last byte stays zero so
 * that a PFM's header can be read as a string. */
typedef struct excerpt {
    uint8_t start[2048 + 1];
    uint8_t end[8];
    uint64_t file_bytes;
} excerpt;

static bool read_excerpt(const char *path, excerpt *e)
{
    *e = (excerpt){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    bool ok = fread(e->start, 1, sizeof e->start - 1, stream) > 0;
    if (ok) ok = fseek(stream, -(long)sizeof e->end, SEEK_END) == 0;
    if (ok) ok = fread(e->end, sizeof e->end, 1, stream) == 1;
    e->file_bytes = (uint64_t)ftello(stream);
    fclose(stream);
    return ok;
}

bool png_is_whole(const char *path)
{
    excerpt e;
    return read_excerpt(path, &e) && memcmp(e.end, "IEND", 4) == 0;
}

static uint32_t big_endian_16(const uint8_t *bytes)
{
    return ((uint32_t)bytes[0] << 8) | bytes[1];
}

static uint32_t little_endian_32(const uint8_t *bytes)
{
    return bytes[0] | ((uint32_t)bytes[1] << 8) | ((uint32_t)bytes[2] << 16) |
           ((uint32_t)bytes[3] << 24);
}

/* Each segment is a two-byte marker and a length. SOF0 goes on with the precision and the size. */
static floret_extent jpeg_size(const excerpt *e)
{
    enum { SOI = 0xffd8, SOF0 = 0xffc0, EOI = 0xffd9, SOF0_BYTES = 9 };
    if (big_endian_16(e->start) != SOI || big_endian_16(e->end + sizeof e->end - 2) != EOI)
        return (floret_extent){0};
    for (size_t at = 2; at + SOF0_BYTES < sizeof e->start;) {
        const uint8_t *segment = e->start + at;
        if (big_endian_16(segment) == SOF0)
            return (floret_extent){.width = big_endian_16(segment + 7),
                                   .height = big_endian_16(segment + 5)};
        at += 2 + big_endian_16(segment + 2);
    }
    return (floret_extent){0};
}

static floret_extent pfm_size(const excerpt *e)
{
    const char *header = (const char *)e->start;
    if (header[0] != 'P' || (header[1] != 'F' && header[1] != 'f')) return (floret_extent){0};
    char *end;
    floret_extent size = {.width = (uint32_t)strtoul(header + 2, &end, 10)};
    size.height = (uint32_t)strtoul(end, &end, 10);
    (void)strtod(end, &end); /* the scale, which one newline follows */
    uint64_t pixel_bytes = sizeof(float) * (header[1] == 'F' ? 3 : 1);
    uint64_t expected = (uint64_t)(end + 1 - header) + pixel_bytes * size.width * size.height;
    return e->file_bytes == expected ? size : (floret_extent){0};
}

/* The attribute's name and type are followed by its length and by the inclusive bounds. */
static floret_extent exr_size(const excerpt *e)
{
    static const char attribute[] = "dataWindow\0box2i";
    enum { MAGIC = 20000630, VALUE_BYTES = 4 + 16 };
    if (little_endian_32(e->start) != MAGIC) return (floret_extent){0};
    for (size_t at = 0; at + sizeof attribute + VALUE_BYTES < sizeof e->start; at++) {
        if (memcmp(e->start + at, attribute, sizeof attribute) != 0) continue;
        const uint8_t *box = e->start + at + sizeof attribute + 4;
        return (floret_extent){.width = little_endian_32(box + 8) - little_endian_32(box) + 1,
                               .height =
                                   little_endian_32(box + 12) - little_endian_32(box + 4) + 1};
    }
    return (floret_extent){0};
}

floret_extent read_image_size(const char *path, floret_format format)
{
    excerpt e;
    if (!read_excerpt(path, &e)) return (floret_extent){0};
    if (format == FLORET_FORMAT_JPEG) return jpeg_size(&e);
    return format == FLORET_FORMAT_PFM ? pfm_size(&e) : exr_size(&e);
}
