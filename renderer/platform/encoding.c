#include "platform/encoding.h"

#include "base/text.h"

enum {
    END_OF_FILE_MARK = 0x1a,
    NO_BREAK_SPACE = 0xa0,
    ZERO_WIDTH_SPACE = 0x200b,
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT = 0xfffd,
};

typedef struct decoder {
    const unsigned char *at, *end;
    size_t unit_bytes;
    bool big_endian;
} decoder;

/* Scenes and formulas start with a byte order mark or ASCII, so the zero bytes tell the width. */
static decoder detect(const unsigned char *bytes, size_t length)
{
    decoder d = {bytes, bytes + length, 1, false};
    if (length < 2) return d;
    bool little = (bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]);
    d.big_endian = (bytes[0] == 0xfe && bytes[1] == 0xff) || !bytes[0];
    if (little || d.big_endian) d.unit_bytes = 2;
    if (length >= 4 && ((little && !bytes[2] && !bytes[3]) || (!bytes[0] && !bytes[1])))
        d.unit_bytes = 4;
    return d;
}

static uint32_t next_unit(decoder *d)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < d->unit_bytes && d->at < d->end; i++)
        unit |= (uint32_t)*d->at++ << (8 * (d->big_endian ? d->unit_bytes - 1 - i : i));
    return unit;
}

/* A byte that starts no UTF-8 sequence stands for itself, as in Latin-1. */
static uint32_t finish_utf8(decoder *d, uint32_t lead)
{
    if (lead < 0xc2 || lead > 0xf4) return lead;
    size_t more = 1U + (lead >= 0xe0) + (lead >= 0xf0);
    if ((size_t)(d->end - d->at) < more) return lead;
    uint32_t code = lead & (0x3fU >> more);
    for (size_t i = 0; i < more; i++) {
        if ((d->at[i] & 0xc0) != 0x80) return lead;
        code = code << 6 | (d->at[i] & 0x3fU);
    }
    d->at += more;
    return code;
}

static uint32_t next_character(decoder *d)
{
    uint32_t code = next_unit(d);
    if (d->unit_bytes == 1) code = finish_utf8(d, code);
    if (d->unit_bytes == 2 && code >> 10 == 0xd800 >> 10) {
        decoder ahead = *d;
        uint32_t low = next_unit(&ahead);
        if (low >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
            *d = ahead;
        }
    }
    return code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? REPLACEMENT : code;
}

static void append_utf8(text *out, uint32_t code)
{
    static const uint32_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4] = {(char)(lead_bits[more] | code >> (6 * more))};
    for (size_t i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> (6 * (more - i)) & 0x3f));
    text_append(out, bytes, more + 1);
}

char *encoding_decode(const char *bytes, size_t length, floret_error *err)
{
    decoder d = detect((const unsigned char *)bytes, length);
    text out = {0};
    bool ended = false; /* some tools pad a file with zeros, or close it with Ctrl-Z */
    for (uint32_t previous = 0, code; d.at < d.end; previous = code) {
        code = next_character(&d);
        if (code == 0 || code == END_OF_FILE_MARK) {
            ended = true;
        } else if (ended || code < '\t') {
            text_free(&out);
            error_set(err, FLORET_BAD_INPUT, "found binary data, expected text");
            return NULL;
        } else if (code == '\r') {
            append_utf8(&out, '\n');
        } else if (code == NO_BREAK_SPACE) {
            append_utf8(&out, ' ');
        } else if (code != BYTE_ORDER_MARK && code != ZERO_WIDTH_SPACE &&
                   !(code == '\n' && previous == '\r')) {
            append_utf8(&out, code);
        }
    }
    return text_take(&out, err);
}
