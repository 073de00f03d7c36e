/* Compiled programs on disk, named by a hash of all that went into them. A missing, damaged or
 * unwritable cache only costs time, so nothing here reports an error. */
#ifndef FLORET_PLATFORM_CACHE_H
#define FLORET_PLATFORM_CACHE_H

#include "base/text.h"

/* A 128-bit hash. It starts as {0}, and the next two functions mix data into it. Their order
 * matters, and so does where one piece of data ends and the next begins. */
typedef struct cache_key {
    uint64_t low, high;
} cache_key;

void cache_key_add(cache_key *key, const void *bytes, size_t length);
void cache_key_add_string(cache_key *key, const char *string);

static inline bool cache_keys_equal(cache_key a, cache_key b)
{
    return a.low == b.low && a.high == b.high;
}

/* Fills an empty text with the entry's bytes. If there is no sound entry, this returns false and
 * leaves the text empty. */
bool cache_load(cache_key key, text *contents);

/* Writes an entry, in place of any with that key. Now and then it also removes the entries that
 * were read longest ago, to keep the cache within its size. */
void cache_store(cache_key key, const void *bytes, size_t length);

#endif
