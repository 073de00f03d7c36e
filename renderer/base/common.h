/* Small things that every part of the library uses. */
#ifndef FLORET_BASE_COMMON_H
#define FLORET_BASE_COMMON_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

#define PI 3.14159265358979323846

/* Divides and rounds up, without the overflow of (value + divisor - 1) / divisor. */
static inline uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline uint32_t round_up(uint32_t value, uint32_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* Copies a caller's struct that starts with its size, and so may be older or newer than ours.
 * Members that it lacks, or all of them if it is NULL, become zero. */
static inline void copy_sized(void *ours, size_t our_size, const void *theirs)
{
    memset(ours, 0, our_size);
    if (theirs) memcpy(ours, theirs, MIN(*(const size_t *)theirs, our_size));
    *(size_t *)ours = our_size;
}

/* Copies our struct back to the caller's, as far as the smaller of the two reaches. The caller's
 * size member stays as it is. */
static inline void return_sized(void *theirs, const void *ours)
{
    size_t size = MIN(*(const size_t *)theirs, *(const size_t *)ours);
    if (size > sizeof(size_t))
        memcpy((size_t *)theirs + 1, (const size_t *)ours + 1, size - sizeof(size_t));
}

#endif
