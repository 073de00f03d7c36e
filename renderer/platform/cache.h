/* Compiled programs on disk, named by a hash of all that went into them. A missing, damaged or
 * unwritable cache only costs time, so nothing here reports an error. */
#ifndef FLORET_PLATFORM_CACHE_H
#define FLORET_PLATFORM_CACHE_H

#include "base/text.h"

/* Starts as {0}. */
typedef struct cache_key {
    uint64_t low, high;
} cache_key;

void cache_key_add(cache_key *key, const void *bytes, size_t length);
void cache_key_add_string(cache_key *key, const char *string);

static inline bool cache_keys_equal(cache_key a, cache_key b)
{
    return a.low == b.low && a.high == b.high;
}

/* Fills an empty text with the entry's bytes. */
bool cache_load(cache_key key, text *contents);
void cache_store(cache_key key, const void *bytes, size_t length);

#endif
