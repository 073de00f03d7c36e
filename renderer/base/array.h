/* Growing arrays that know the type of their items.
 *
 * stb_ds.h does the same job, but it writes through the result of realloc without checking it, and
 * a library must report a lack of memory rather than crash. Its hash maps also change a global
 * seed, and this library holds no global state.
 *
 *     typedef ARRAY_OF(double) double_array;
 *
 *     double_array times = {0};
 *     ARRAY_PUSH(&times, 0.5);
 *     if (times.failed) ...
 *     for (size_t i = 0; i < times.count; i++) use(times.items[i]);
 *     ARRAY_FREE(&times);
 *
 * The macros take a pointer to the array, and evaluate it more than once. */
#ifndef FLORET_BASE_ARRAY_H
#define FLORET_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* The type of an array, which starts as {0}. Once memory has run out, `failed` stays set and
 * further pushes do nothing, so one check after the last push is enough. */
#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity; /* both in items */                                                \
        bool failed;                                                                               \
    }

/* Appends a copy of an item. This may move the items, so pointers to them do not survive it. The
 * item is not evaluated if memory has run out. */
#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        if ((array)->count == (array)->capacity && !(array)->failed) {                             \
            void *grown_ = array_grow((array)->items, (array)->capacity, sizeof *(array)->items);  \
            (array)->failed = grown_ == NULL;                                                      \
            if (!grown_) break;                                                                    \
            (array)->items = grown_;                                                               \
            (array)->capacity = array_next_capacity((array)->capacity);                            \
        }                                                                                          \
        if ((array)->failed) break;                                                                \
        (array)->items[(array)->count] = (__VA_ARGS__);                                            \
        (array)->count++;                                                                          \
    } while (0)

/* The last item of an array that is not empty. ARRAY_POP also removes it. */
#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])
#define ARRAY_POP(array) ((array)->items[--(array)->count])

/* Sorts the items with a comparison function as qsort takes it. An empty array is skipped, because
 * its items may be NULL, which qsort does not allow. */
#define ARRAY_SORT(array, compare)                                                                 \
    do {                                                                                           \
        if ((array)->count > 0)                                                                    \
            qsort((array)->items, (array)->count, sizeof *(array)->items, compare);                \
    } while (0)

/* Frees the storage, but nothing that the items point to, and leaves the array empty. */
#define ARRAY_FREE(array)                                                                          \
    do {                                                                                           \
        free((array)->items);                                                                      \
        (array)->items = NULL;                                                                     \
        (array)->count = (array)->capacity = 0;                                                    \
        (array)->failed = false;                                                                   \
    } while (0)

/* The rest serves ARRAY_PUSH. Doubling keeps the mean cost of a push constant. */
static inline size_t array_next_capacity(size_t capacity)
{
    return capacity > 0 ? 2 * capacity : 8;
}

/* Reallocates `items` to the next capacity. If that fails, it returns NULL and leaves them as they
 * are. */
void *array_grow(void *items, size_t capacity, size_t item_bytes);

#endif
