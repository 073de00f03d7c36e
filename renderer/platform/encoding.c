/* iconv does the decoding. It decodes to UTF-16, because glibc's conversion from UTF-8 to UTF-8
 * lets through code points beyond Unicode, which no JSON string may hold. */
#include "platform/encoding.h"

#include "base/error.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

enum {
    CONTROL_Z = 0x1a,
    NO_BREAK_SPACE = 0xa0,
    ZERO_WIDTH_SPACE = 0x200b,
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT_CHARACTER = 0xfffd,
};

typedef struct encoding {
    const char *name; /* as iconv knows it */
    size_t unit_bytes;
} encoding;

static const encoding utf8 = {.name = "UTF-8", .unit_bytes = 1};
/* A uint16_t is a code unit of this encoding. */
static const encoding utf16 = {
    .name = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "UTF-16BE" : "UTF-16LE", .unit_bytes = 2};

/* Scenes and formulas start with a byte order mark or with ASCII, whose zero bytes show the width
 * and the order of the code units. */
static encoding encoding_of(const char *bytes, size_t length)
{
    if (length < 2) return utf8;
    bool is_big_endian = memcmp(bytes, "\xfe\xff", 2) == 0 || !bytes[0];
    bool is_little_endian = memcmp(bytes, "\xff\xfe", 2) == 0 || !bytes[1];
    if (!is_big_endian && !is_little_endian) return utf8;
    const char *high_half = is_big_endian ? bytes : bytes + 2;
    if (length >= 4 && !high_half[0] && !high_half[1])
        return (encoding){.name = is_big_endian ? "UTF-32BE" : "UTF-32LE", .unit_bytes = 4};
    return (encoding){.name = is_big_endian ? "UTF-16BE" : "UTF-16LE", .unit_bytes = 2};
}

static bool open_converter(iconv_t *converter, encoding to, encoding from, floret_error *err)
{
    *converter = iconv_open(to.name, from.name);
    if ((intptr_t)*converter != -1) return true;
    return FAIL(err, "cannot convert %s to %s: %s", from.name, to.name, strerror(errno));
}

/* Decodes into `units`, which has room for one unit per byte, and sets *count. */
static bool decode(const char *bytes, size_t length, uint16_t *units, size_t *count,
                   floret_error *err)
{
    encoding from = encoding_of(bytes, length);
    iconv_t converter;
    if (!open_converter(&converter, utf16, from, err)) return false;
    char *in = (char *)bytes; /* iconv does not write to it */
    char *out = (char *)units;
    size_t room = length * sizeof *units;
    while (iconv(converter, &in, &length, &out, &room) == (size_t)-1) {
        /* A stray byte stands for itself, as in Latin-1. A broken wider unit is replaced. */
        bool is_stray_byte = from.unit_bytes == 1 || length < from.unit_bytes;
        uint16_t unit = is_stray_byte ? (uint8_t)*in : REPLACEMENT_CHARACTER;
        memcpy(out, &unit, sizeof unit);
        out += sizeof unit;
        room -= sizeof unit;
        size_t skipped = MIN(from.unit_bytes, length);
        in += skipped;
        length -= skipped;
    }
    iconv_close(converter);
    *count = (size_t)(out - (char *)units) / sizeof *units;
    return true;
}

/* Unifies the line ends, and removes the invisible characters that come with text pasted from the
 * web. This works in place, and lowers *count. */
static bool normalise(uint16_t *units, size_t *count, floret_error *err)
{
    /* Some tools pad a file with zeros, or close it with Ctrl-Z. */
    size_t end = *count;
    while (end > 0 && (units[end - 1] == 0 || units[end - 1] == CONTROL_Z))
        end--;
    size_t kept = 0;
    bool follows_return = false;
    for (size_t i = 0; i < end; i++) {
        uint16_t unit = units[i];
        if (unit < '\t' || unit == CONTROL_Z)
            return REFUSE(err, "found binary data, expected text");
        bool completes_line_end = unit == '\n' && follows_return;
        follows_return = unit == '\r';
        if (completes_line_end || unit == BYTE_ORDER_MARK || unit == ZERO_WIDTH_SPACE) continue;
        if (unit == '\r') unit = '\n';
        if (unit == NO_BREAK_SPACE) unit = ' ';
        units[kept++] = unit;
    }
    *count = kept;
    return true;
}

/* The units are valid UTF-16, and each takes at most three bytes, so iconv converts them all. */
static char *encode_utf8(uint16_t *units, size_t count, floret_error *err)
{
    iconv_t converter;
    if (!open_converter(&converter, utf8, utf16, err)) return NULL;
    size_t length = count * sizeof *units;
    size_t room = 3 * count;
    char *string = allocate(room + 1, 1, err);
    char *in = (char *)units;
    char *out = string;
    if (string) iconv(converter, &in, &length, &out, &room);
    iconv_close(converter);
    return string;
}

char *encoding_decode(const char *bytes, size_t length, floret_error *err)
{
    uint16_t *units = allocate(length, sizeof *units, err);
    if (!units) return NULL;
    size_t count = 0;
    bool ok = decode(bytes, length, units, &count, err);
    if (ok) ok = normalise(units, &count, err);
    char *string = ok ? encode_utf8(units, count, err) : NULL;
    free(units);
    return string;
}
