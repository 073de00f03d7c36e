/* Finding the scene in a PNG, without reading its pixels. */
#include "base/text.h"
#include "image/png.h"
#include "platform/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <zlib.h>

static uint32_t word_at(const uint8_t *bytes)
{
    return ((uint32_t)bytes[0] << 24) | ((uint32_t)bytes[1] << 16) | ((uint32_t)bytes[2] << 8) |
           bytes[3];
}

/* Returns an iTXt chunk's text, for the caller to free. After the keyword come a byte that says
 * whether it is compressed, a byte for the method, a language, a translated keyword, and the text.
 * The caller has put a zero after the chunk. */
static char *unpack_text(const uint8_t *chunk, size_t length, size_t max_bytes, floret_error *err)
{
    size_t at = sizeof PNG_SCENE_KEYWORD + 2;
    for (int field = 0; field < 2 && at < length; field++)
        at += strlen((const char *)chunk + at) + 1;
    at = MIN(at, length);
    if (!chunk[sizeof PNG_SCENE_KEYWORD])
        return encoding_decode((const char *)chunk + at, length - at, err);
    uLongf size = max_bytes;
    char *plain = allocate(size, 1, err), *string = NULL;
    if (plain && uncompress((Bytef *)plain, &size, chunk + at, length - at) == Z_OK)
        string = encoding_decode(plain, size, err);
    else if (plain)
        error_set(err, FLORET_BAD_INPUT, "its scene is damaged, or over %zu MiB", max_bytes >> 20);
    free(plain);
    return string;
}

/* A chunk is a length and a type of four bytes each, then that many bytes of data, and then a CRC
 * of the type and the data. */
static char *search_chunks(FILE *stream, size_t max_bytes, floret_error *err)
{
    uint8_t head[8];
    while (fread(head, sizeof head, 1, stream) == 1 && memcmp(head + 4, "IEND", 4) != 0) {
        size_t length = word_at(head);
        if (memcmp(head + 4, "iTXt", 4) != 0 || length > max_bytes ||
            length <= sizeof PNG_SCENE_KEYWORD) {
            if (fseek(stream, (long)length + 4, SEEK_CUR) != 0) break;
            continue;
        }
        uint8_t *chunk = allocate(length + 1, 1, err), crc[4];
        if (!chunk) return NULL;
        bool is_whole = fread(chunk, length, 1, stream) == 1;
        if (is_whole) is_whole = fread(crc, sizeof crc, 1, stream) == 1;
        if (is_whole) is_whole = word_at(crc) == crc32_z(crc32(0, head + 4, 4), chunk, length);
        bool is_ours = memcmp(chunk, PNG_SCENE_KEYWORD, sizeof PNG_SCENE_KEYWORD) == 0;
        char *string = is_ours && is_whole ? unpack_text(chunk, length, max_bytes, err) : NULL;
        free(chunk);
        if (is_ours && !is_whole) error_set(err, FLORET_BAD_INPUT, "its scene is damaged");
        if (is_ours) return string;
    }
    error_set(
        err, FLORET_BAD_INPUT,
        "this picture carries no scene: Floret did not write it, wrote it with --no-scene, or "
        "another program has saved it since");
    return NULL;
}

char *png_read_scene(const char *path, size_t max_bytes, floret_error *err)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        error_set(err, FLORET_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char signature[8], *string = NULL;
    if (fread(signature, 8, 1, stream) == 1 && memcmp(signature, PNG_SIGNATURE, 8) == 0)
        string = search_chunks(stream, max_bytes, err);
    else
        error_set(err, FLORET_BAD_INPUT, "this is not a PNG file");
    fclose(stream);
    if (!string) error_prefix(err, "%s", path);
    return string;
}
