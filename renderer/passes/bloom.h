/* The grid of cells that holds the wide part of bloom; see shaders/film/bloom.glsl. */
#ifndef FLORET_PASSES_BLOOM_H
#define FLORET_PASSES_BLOOM_H

#include "floret.h"

/* Returns a cell's side in pixels, for an image of this size. */
uint32_t bloom_cell_side(floret_extent image);

/* Returns how many cells cover an image of this size. */
floret_extent bloom_cells(floret_extent image);

#endif
