#include "hash.h"

#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_string(const char *string, uint64_t seed)
{
    return XXH3_64bits_withSeed(string, strlen(string), seed);
}

bool hash_file(int descriptor, uint64_t *hash)
{
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    char chunk[1 << 16];
    for (off_t offset = 0;;) {
        ssize_t length = pread(descriptor, chunk, sizeof chunk, offset);
        if (length < 0) return false;
        if (length == 0) break;
        XXH3_64bits_update(&state, chunk, (size_t)length);
        offset += length;
    }
    *hash = XXH3_64bits_digest(&state);
    return true;
}
