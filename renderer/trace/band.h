/* The rows of the image that the GPU holds at one time, and the buffers for them. */
#ifndef FLORET_TRACE_BAND_H
#define FLORET_TRACE_BAND_H

#include "gpu/buffer.h"
#include "trace/interface.h"
#include "trace/plan.h"

typedef struct band_needs {
    uint32_t layers; /* FLORET_LAYER_BITs; the picture always has its place */
    bool sums;       /* there is more than one sample */
    bool counts;
    bool points;
} band_needs;

typedef struct band {
    band_needs needs;
    uint32_t pitch; /* pixels from one row to the next */
    floret_extent max_tile;
    size_t blocks;                 /* the most that a tile touches */
    uint32_t block_layers;         /* samples whose cones are marched at once */
    size_t layer_start[FL_LAYERS]; /* in words */
    size_t layer_words;
} band;

/* Words for one pixel: a float for each channel, or the picture's four bytes. */
uint32_t layer_words(floret_layer layer);

band band_shape(const gpu_device *gpu, const plan *p, band_needs needs);

/* Grows the buffers to hold the band. Nothing may be in flight. */
bool band_reserve(gpu_device *gpu, const band *b, gpu_buffer buffers[GPU_BINDINGS],
                  floret_error *err);

/* The blocks that the cone pass covers for a tile. Pixels that blend the shadows of the blocks
 * around them need an apron of one block. */
void band_blocks(floret_rect tile, bool with_apron, int32_t first[2], int32_t count[2]);

#endif
