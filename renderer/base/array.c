#include "base/array.h"

#include <stdint.h>

void *array_grow(void *items, size_t capacity, size_t item_bytes)
{
    if (capacity > SIZE_MAX / 2 / item_bytes) return NULL;
    return realloc(items, array_next_capacity(capacity) * item_bytes);
}
