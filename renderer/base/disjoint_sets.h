/* Union-find. Each item has a parent in an array, and starts as its own. Following the parents
 * leads to the root, which stands for the item's set and is its least member. */
#ifndef FLORET_BASE_DISJOINT_SETS_H
#define FLORET_BASE_DISJOINT_SETS_H

#include <stdint.h>

/* Returns the root of the item's set. It also halves the path that it follows, which keeps later
 * searches short. */
static inline uint32_t set_root(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item) {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    return item;
}

/* Merges the sets of two items. The lesser root becomes the root of both. */
static inline void join_sets(uint32_t *parents, uint32_t first, uint32_t second)
{
    uint32_t a = set_root(parents, first), b = set_root(parents, second);
    parents[a < b ? b : a] = a < b ? a : b;
}

#endif
