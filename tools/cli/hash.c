#include "hash.h"

#include "sys_files.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_string(const char *string, uint64_t seed)
{
    return XXH3_64bits_withSeed(string, strlen(string), seed);
}

uint64_t hash_bytes(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

hash_text hash_text_of(uint64_t hash)
{
    hash_text text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}

bool hash_file(FILE *stream, uint64_t *hash)
{
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    char chunk[1 << 16];
    for (uint64_t offset = 0;;) {
        long length = sys_file_read_at(stream, offset, chunk, sizeof chunk);
        if (length < 0) return false;
        if (length == 0) break;
        XXH3_64bits_update(&state, chunk, (size_t)length);
        offset += (uint64_t)length;
    }
    *hash = XXH3_64bits_digest(&state);
    return true;
}
