#include "platform/cache.h"

#include "platform/file.h"
#include "platform/os.h"

#include <inttypes.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_ENTRY_BYTES = 64 << 20, MAX_CACHE_BYTES = 256 << 20 };

void cache_key_add(cache_key *key, const void *bytes, size_t length)
{
    XXH128_hash_t part = XXH3_128bits(bytes, length);
    uint64_t chain[] = {key->low, key->high, part.low64, part.high64};
    XXH128_hash_t whole = XXH3_128bits(chain, sizeof chain);
    *key = (cache_key){whole.low64, whole.high64};
}

void cache_key_add_string(cache_key *key, const char *string)
{
    cache_key_add(key, string, strlen(string));
}

static char *entry_path(cache_key key)
{
    char name[64];
    snprintf(name, sizeof name, "programs/%016" PRIx64 "%016" PRIx64, key.high, key.low);
    return os_user_path(OS_FOLDER_CACHE, name);
}

/* An entry's file holds its bytes and then this checksum. The checksum covers the key too, so a
 * file under the wrong name counts as damaged. */
static cache_key checksum(cache_key key, const void *bytes, size_t length)
{
    cache_key_add(&key, bytes, length);
    return key;
}

bool cache_load(cache_key key, text *contents)
{
    char *path = entry_path(key);
    cache_key stored;
    bool ok = path && file_read(path, MAX_ENTRY_BYTES, contents, NULL) &&
              contents->length > sizeof stored;
    free(path);
    if (ok) {
        contents->length -= sizeof stored;
        memcpy(&stored, contents->data + contents->length, sizeof stored);
        ok = cache_keys_equal(stored, checksum(key, contents->data, contents->length));
    }
    if (!ok) text_free(contents);
    return ok;
}

void cache_store(cache_key key, const void *bytes, size_t length)
{
    char *path = entry_path(key);
    if (!path) return;
    os_make_parents(path);
    floret_file *file = floret_file_create(path, NULL);
    if (file) {
        cache_key sum = checksum(key, bytes, length);
        fwrite(bytes, 1, length, floret_file_stream(file));
        fwrite(&sum, sizeof sum, 1, floret_file_stream(file));
        floret_file_commit(file, NULL);
        floret_file_destroy(&file);
    }
    /* Listing the folder is slow, so only one store in 32 does it. Keys are as good as random. */
    if (key.low % 32 == 0) {
        *strrchr(path, '/') = '\0';
        os_trim_folder(path, MAX_CACHE_BYTES);
    }
    free(path);
}
